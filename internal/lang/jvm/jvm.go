// Package jvm holds Java's and Kotlin's dialects of the scanner in package curly. Each imports the other's classes.
package jvm

import (
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
)

// Java is Java.
var Java = curly.Language(lang.Language{
	Name: "Java", Extensions: []string{".java"}, Separator: ".", NewResolver: newResolver,
	Builtins: jdkCalls,
}, javaDialect)

// Kotlin is Kotlin.
var Kotlin = curly.Language(lang.Language{
	Name: "Kotlin", Extensions: []string{".kt", ".kts"}, Separator: ".", NewResolver: newResolver,
	Builtins: slices.Concat(jdkCalls, strings.Fields("print println error check require TODO runCatching lazy")),
}, kotlinDialect)

var jdkCalls = slices.Concat(
	curly.Spellings("java.lang", `Class.forName Math.random ProcessBuilder Runtime.exec
		Runtime.getRuntime System.currentTimeMillis System.err System.err.println System.exit System.gc
		System.getProperty System.getenv System.nanoTime System.out System.out.print System.out.printf
		System.out.println System.setProperty Thread Thread.sleep`),
	curly.Spellings("java.time", `Instant.now LocalDate.now LocalDateTime.now OffsetDateTime.now
		ZonedDateTime.now`),
	curly.Spellings("java.util", `Date Random UUID.randomUUID`),
	[]string{".printStackTrace", ".setAccessible"},
)

// standard holds the JDK's packages. Other parts of javax come from libraries.
var standard = []string{
	"java", "jdk", "javax.crypto", "javax.imageio", "javax.management", "javax.naming", "javax.net", "javax.script",
	"javax.security", "javax.sql", "javax.swing", "javax.tools", "javax.xml", "org.w3c.dom", "org.xml.sax",
}

// roots start the names of packages, and hardly ever name a variable.
var roots = []string{"java", "javax", "jakarta", "jdk", "sun", "kotlin", "kotlinx", "android", "androidx", "com", "org"}

func newResolver(tree lang.Tree) lang.Resolver {
	dialects := map[string]*curly.Dialect{".java": javaDialect(), ".kt": kotlinDialect(), ".kts": kotlinDialect()}
	return curly.NewResolver(tree, dialects)
}
