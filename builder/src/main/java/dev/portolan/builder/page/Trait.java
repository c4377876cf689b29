package dev.portolan.builder.page;

/** Things that a page may be. The order is stored, so new values go last. */
public enum Trait {
    /** Its title or heading says that nothing was found, and it says little else. */
    SAYS_NOT_FOUND,
    /** It is a bot-protection challenge in place of the page. */
    CHALLENGE,
    /** It has scripts, but no content and no link into its site. */
    SCRIPT_SHELL,
    /** It mostly leads to other pages. */
    LISTING,
    /** It marks its main content with a {@code main} element or role. */
    MARKS_MAIN,
    /** Its main text holds a time with seconds, which may be that of the request. */
    SHOWS_CLOCK,
    /** It is a table of contents that Portolan wrote. */
    OUR_CONTENTS,
    /** It has scripts and no link into its site, whatever else it has. */
    SCRIPTS_AND_NO_LINKS
}
