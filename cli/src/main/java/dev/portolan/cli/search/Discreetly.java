package dev.portolan.cli.search;

import dev.portolan.protocol.url.Url;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads arguments in whose place a user may well type a key, so that an error must not quote them. */
final class Discreetly {
    private static final String ADVICE =
            "keys are taken from the environment or from files, never from the command line";

    private Discreetly() {}

    /** For {@code --bing=KEY}. */
    static final class Flag implements ITypeConverter<Boolean> {
        @Override
        public Boolean convert(String text) {
            if (!text.matches("true|false")) {
                throw new TypeConversionException("it takes no value; " + ADVICE);
            }
            return text.equals("true");
        }
    }

    /** For {@code --bing KEY}, where the key lands in the place of the site. */
    static final class Address implements ITypeConverter<Url> {
        @Override
        public Url convert(String text) {
            return Url.tryParse(text)
                    .orElseThrow(() -> new TypeConversionException(
                            "it must be an address such as https://example.com; " + ADVICE));
        }
    }
}
