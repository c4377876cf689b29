package dev.portolan.console.account;

/** Someone who can sign in. An administrator manages users, but sees no more of their sites than anyone else. */
public record User(long id, String email, boolean admin) {}
