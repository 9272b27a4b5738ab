/** The files that a user names, which no command may lose by mistake. */
package hvx.cli.io;
