/** Run once by the launcher or a release build, to make every later command start sooner. No command uses it. */
package hvx.cli.startup;
