package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

const serverVariable = "ZONEBALANCE_TEST_POSTGRES"

// needServer returns the URL of the shared server, or skips the test.
func needServer(t testing.TB) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		t.Skipf("needs PostgreSQL: set %s to the URL of a server", serverVariable)
	}
	return server
}

// Database returns the URL of a new, empty database, which is dropped when the test
// ends. It is on the server whose URL is in ZONEBALANCE_TEST_POSTGRES; without that
// the test is skipped.
func Database(t testing.TB) string {
	t.Helper()
	server := needServer(t)
	location, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s is not a URL", serverVariable)
	}
	name := "test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	location.Path = "/" + name
	return location.String()
}

// Exec runs statements in the database at a URL.
func Exec(t testing.TB, location, statements string) {
	t.Helper()
	ctx := context.Background() // The test's own has ended by the time it cleans up.
	conn, err := pgx.Connect(ctx, location)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statements); err != nil {
		t.Fatalf("%s: %v", statements, err)
	}
}
