/** Run once by the launcher, to make every later command start sooner. No command uses it. */
package hvx.cli.startup;
