package dev.portolan.protocol.read.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An element of one entry. The items of feeds and the lines of text files take the same shape: a url with a loc. */
public final class Node {
    private final String name;
    private final int line;
    private final int column;
    private Map<String, String> attributes = Map.of();
    private String text = "";
    private @Nullable StringBuilder pieces;
    private @Nullable Node first;
    private @Nullable Node last;
    private @Nullable Node next;
    boolean hasCdata;

    Node(String name, int line, int column) {
        this.name = name;
        this.line = line;
        this.column = column;
    }

    /**
     * Returns the name under its usual prefix, whichever the file uses: {@code loc}, {@code image:loc}. An element of
     * an unknown namespace is named <code>{namespace}name</code>.
     */
    public String name() {
        return name;
    }

    /** Tells whether the element is of a namespace that is neither the protocol's nor a known extension's. */
    public boolean isForeign() {
        return name.charAt(0) == '{';
    }

    /** Returns the name as a tag, for messages. */
    public String tag() {
        return "<" + name.substring(name.lastIndexOf('}') + 1) + ">";
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    /** Returns the attributes, less the namespace declarations and schema hints that any element may have. */
    public Map<String, String> attributes() {
        return attributes;
    }

    /** Returns the element's own text as written. */
    public String text() {
        if (pieces != null) {
            text = pieces.toString();
            pieces = null;
        }
        return text;
    }

    /** Tells whether any of the text, even blank, stands in a CDATA section. */
    public boolean hasCdata() {
        return hasCdata;
    }

    /** Returns the text without the spaces around it. */
    public String value() {
        return text().trim();
    }

    public @Nullable Node firstChild() {
        return first;
    }

    public @Nullable Node nextSibling() {
        return next;
    }

    /** Tells whether any child has a prefix, and so is none of the protocol's own. */
    public boolean hasExtensions() {
        Node child = first;
        while (child != null && child.name.indexOf(':') < 0) {
            child = child.next;
        }
        return child != null;
    }

    /** Returns the first child of this name. */
    public @Nullable Node child(String childName) {
        Node child = first;
        while (child != null && !child.name.equals(childName)) {
            child = child.next;
        }
        return child;
    }

    /** Returns all children of this name. */
    public List<Node> children(String childName) {
        List<Node> found = new ArrayList<>();
        for (Node child = first; child != null; child = child.next) {
            if (child.name.equals(childName)) {
                found.add(child);
            }
        }
        return found;
    }

    /** Returns about how many bytes of memory the values in and under this element take. */
    public int weight() {
        int bytes = 80 + 2 * text().length();
        for (String value : attributes.values()) {
            bytes += 80 + value.length();
        }
        for (Node child = first; child != null; child = child.next) {
            bytes += child.weight();
        }
        return bytes;
    }

    /** Returns a childless element at the same place, to stand for an attribute or for a feed's field. */
    public Node as(String newName, String newText) {
        return new Node(newName, line, column).append(newText);
    }

    Node add(Node child) {
        if (last == null) {
            first = child;
        } else {
            last.next = child;
        }
        last = child;
        return this;
    }

    Node append(String more) {
        if (text.isEmpty()) {
            text = more;
        } else {
            pieces = (pieces == null ? new StringBuilder(text) : pieces).append(more);
        }
        return this;
    }

    void setAttributes(Map<String, String> attributes) {
        this.attributes = attributes;
    }
}
