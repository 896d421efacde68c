// Package pgtest gives tests a real PostgreSQL: an empty database on a shared server,
// or a whole server of their own to restart.
package pgtest
