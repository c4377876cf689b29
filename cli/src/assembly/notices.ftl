Third-party software in Portolan
================================

Portolan is under the Apache License 2.0; see LICENSE. The libraries in lib/ are other people's work, are unchanged,
and keep their own licences. Where one offers a choice that includes the Apache License 2.0, we take that; else, of the
Eclipse Public License and another, we take the former.

In licenses/:

  texts/    The licences that several libraries share.
  NAME/     Each library's own licence and notices, as its jar holds them or else as its project publishes them.
            asm/ covers all of ASM's jars.

MariaDB Connector/J is under the GNU Lesser General Public License 2.1 or later. Portolan reaches it through JDBC
alone. You may change it, put your own build in its place in lib/ under the same name, and reverse engineer Portolan to
debug such a change. Its source is at https://github.com/mariadb-corporation/mariadb-connector-j, under the tag of its
version. Whoever passes this archive on must offer that source with it (LGPL 2.1, section 4).

The source of each library under the Eclipse Public License 2.0 is available under that licence from its project, whose
address is given below.

OkHttp and crawler-commons hold the Public Suffix List, which is under the Mozilla Public License 2.0. Its source is at
https://publicsuffix.org/list/.

Libraries
---------
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.groupId}:${library.artifactId}:${library.version}
  Licence: ${entry.getValue()?join(", ")}
<#if library.url??>
  Project: ${library.url}
</#if>
</#list>
