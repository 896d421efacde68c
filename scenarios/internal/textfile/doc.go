// Package textfile reads files that have a limit on their size.
package textfile
