package dev.portolan.console.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.finding.Finding;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A value for each {@link Setting}. */
public final class SiteSettings {
    private final Map<Setting, String> values;

    private SiteSettings(Map<Setting, String> values) {
        this.values = values;
    }

    static SiteSettings of(Json stored) {
        Map<Setting, String> values = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            Json value = stored.get(setting.key());
            values.put(
                    setting,
                    value.isPresent() ? value.text() : setting.choices().get(0));
        }
        return new SiteSettings(values);
    }

    /** Returns these settings with the values that are given by key, once they are checked. */
    public SiteSettings with(Function<String, Optional<String>> given) {
        Map<Setting, String> changed = new EnumMap<>(values);
        for (Setting setting : Setting.values()) {
            given.apply(setting.key()).ifPresent(value -> changed.put(setting, setting.check(value)));
        }
        SiteSettings settings = new SiteSettings(changed);
        // Each refuses a value that it cannot read.
        settings.tableOptions();
        settings.encoding();
        return settings;
    }

    public TableOptions tableOptions() {
        Columns columns = parsed(Setting.COLUMNS, text -> Columns.parse(List.of(text.split(",", -1))))
                .orElse(Columns.USUAL);
        return new TableOptions(
                columns,
                new DateSpellings(
                        parsed(Setting.DATE_FORMAT, DateOrder::ofPattern).orElse(null),
                        parsed(Setting.TIMEZONE, ZoneId::of).orElse(null)));
    }

    /** Returns the encoding of lists that have no byte order mark. */
    public Charset encoding() {
        return parsed(Setting.ENCODING, Charset::forName).orElse(UTF_8);
    }

    private <T> Optional<T> parsed(Setting setting, Function<String, T> parser) {
        try {
            return Optional.of(text(setting)).filter(text -> !text.isEmpty()).map(parser);
        } catch (IllegalArgumentException | DateTimeException | Failure e) {
            throw Failure.badInput(
                    "“" + setting.label() + "” cannot be " + Finding.quote(text(setting)) + ". " + setting.help());
        }
    }

    public String text(Setting setting) {
        return requireNonNull(values.get(setting));
    }

    public boolean isOn(Setting setting) {
        return text(setting).equals("true");
    }

    public List<String> lines(Setting setting) {
        return text(setting).lines().toList();
    }

    public int number(Setting setting, int otherwise) {
        return text(setting).isEmpty() ? otherwise : Integer.parseInt(text(setting));
    }

    /** Returns the time between scheduled builds, if there are any. */
    public Optional<Duration> interval() {
        return Optional.ofNullable(
                Map.of("hourly", Duration.ofHours(1), "daily", Duration.ofDays(1), "weekly", Duration.ofDays(7))
                        .get(text(Setting.SCHEDULE)));
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        values.forEach((setting, value) ->
                json.put(setting.key(), setting.type() == Setting.Type.SWITCH ? isOn(setting) : value));
        return json;
    }
}
