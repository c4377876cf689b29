package dev.portolan.cli.search;

import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The options that name proofs of ownership. */
final class ProofOptions {
    @Option(
            names = "--google-verification",
            paramLabel = "TOKEN",
            description = "Google's proof of ownership: the name of its file, or its meta tag. May be repeated.")
    List<String> google = new ArrayList<>();

    @Option(
            names = "--bing-verification",
            paramLabel = "CODE",
            description = "Bing's proof of ownership: its code, or its meta tag. May be repeated.")
    List<String> bing = new ArrayList<>();

    /** Returns the proofs of each engine that was named. The word "none" gives an engine none. */
    Map<Engine, List<Proof>> given() {
        Map<Engine, List<Proof>> given = new TreeMap<>();
        if (!google.isEmpty()) {
            given.put(Engine.GOOGLE, parse(google, Proof::google));
        }
        if (!bing.isEmpty()) {
            given.put(Engine.BING, parse(bing, Proof::bing));
        }
        return given;
    }

    private static List<Proof> parse(List<String> values, Function<String, Proof> parser) {
        return values.stream()
                .filter(value -> !value.equals("none"))
                .map(parser)
                .toList();
    }
}
