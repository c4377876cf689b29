package dev.portolan.protocol.check;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds one XML file's elements and attributes against the {@link Grammar}. Values are others' business. */
final class StructureRules {
    private final Faults faults;
    private final Set<String> mentioned = new HashSet<>();

    StructureRules(Faults faults) {
        this.faults = faults;
    }

    void check(Node node) {
        if (!node.attributes().isEmpty()) {
            attributes(node);
            RetiredFields.checkAttributes(node, faults);
        }
        List<String> allowed = Grammar.CHILDREN.get(node.name());
        if (allowed != null) {
            ownText(node, allowed);
            children(node, allowed);
        } else if (node.firstChild() != null) {
            children(node, List.of());
        }
    }

    void attributes(Node node) {
        List<String> allowed = Grammar.ATTRIBUTES.getOrDefault(node.name(), List.of());
        for (String name : node.attributes().keySet()) {
            if (!allowed.contains(name)) {
                String remedy = Spelling.meant(name, allowed)
                        .map(right -> "write " + right)
                        .orElse("remove it");
                faults.add(
                        Code.UNKNOWN_ATTRIBUTE,
                        node,
                        node.tag() + " takes no attribute " + Finding.quote(name) + "; " + remedy);
            }
        }
    }

    /** Mentions an element of an unknown namespace, once for each name. */
    void foreign(Node node) {
        if (mentioned.add(node.name())) {
            String namespace = node.name().substring(1, node.name().lastIndexOf('}'));
            faults.add(
                    Code.UNKNOWN_EXTENSION,
                    node,
                    node.tag() + " of the namespace " + Finding.quote(namespace)
                            + " is no extension that search engines read here; remove it unless another reader needs it");
        }
    }

    private void ownText(Node node, List<String> allowed) {
        if (node.text().isEmpty() && !node.hasCdata()) {
            return;
        }
        if (node.value().isEmpty()) {
            if (allowed.isEmpty() || node.hasCdata()) {
                faults.add(
                        Code.SCHEMA_VALUE,
                        node,
                        "the schema allows not even blank text in " + node.tag() + "; remove it");
            }
        } else if (!allowed.contains("loc") || node.child("loc") != null) {
            faults.add(
                    Code.STRAY_TEXT,
                    node,
                    Finding.quote(node.value()) + " stands loose in " + node.tag() + "; remove it");
        }
    }

    private void children(Node parent, List<String> allowed) {
        boolean url = parent.name().equals("url");
        boolean entry = url || parent.name().equals("sitemap");
        int seen = 0;
        int furthest = -1;
        Node furthestNode = parent;
        for (Node child = parent.firstChild(); child != null; child = child.nextSibling()) {
            int position = allowed.indexOf(child.name());
            if (position < 0) {
                unknown(child, parent, allowed);
                continue;
            }
            boolean core = entry && position < Grammar.CORE_FIELDS;
            int rank = url ? Math.min(position, Grammar.CORE_FIELDS) : entry ? 0 : position;
            if ((seen & 1 << position) != 0 && !Grammar.REPEATABLE.contains(child.name())) {
                if (!core) {
                    faults.add(
                            Code.REPEATED_ELEMENT,
                            child,
                            parent.tag() + " takes one " + child.tag() + "; remove this one");
                }
            } else if (rank < furthest) {
                faults.add(
                        url ? Code.ELEMENT_ORDER : Code.EXTENSION_ORDER,
                        child,
                        "the schema wants " + child.tag() + " before " + furthestNode.tag() + "; move it up");
            } else {
                furthest = rank;
                furthestNode = child;
            }
            seen |= 1 << position;
            if (!core) {
                retired(child);
            }
            check(child);
        }
    }

    private void retired(Node node) {
        if (Grammar.DEPRECATED.contains(node.name()) && mentioned.add(node.name())) {
            faults.add(Code.DEPRECATED_ELEMENT, node, "Google no longer reads " + node.tag() + "; it can be removed");
        }
        RetiredFields.check(node, faults);
    }

    private void unknown(Node node, Node parent, List<String> allowed) {
        if (node.isForeign() && !allowed.isEmpty()) {
            foreign(node);
            return;
        }
        String remedy = Spelling.meant(node.name(), allowed)
                .map(right -> "write <" + right + ">")
                .orElse(allowed.isEmpty() ? "remove it, or write < as &lt;" : "remove it");
        faults.add(Code.UNKNOWN_ELEMENT, node, node.tag() + " is not allowed in " + parent.tag() + "; " + remedy);
    }
}
