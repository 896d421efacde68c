package review_test

import (
	"net/http"
	"strings"
	"testing"

	"zonebalance/review"
)

func TestSigningInAndOut(t *testing.T) {
	s := newSite(t, review.Config{})
	code, err := s.accounts.FirstLink(t.Context(), "first")
	s.must(err)
	browser := visitor{site: s}
	browser.expect(http.StatusOK, "/signin?code="+code, "") // a look at the link does not use it up
	got := browser.signIn(code, "/runs")
	if got.status != http.StatusSeeOther || got.header.Get("Location") != "/runs" || len(got.cookies) != 1 {
		t.Fatalf("got %+v", got)
	}
	if c := got.cookies[0]; !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.Secure {
		t.Errorf("the cookie is %v", c)
	}
	if again := browser.signIn(code, "/"); again.status != http.StatusUnauthorized || !strings.Contains(again.body, "works only once") {
		t.Errorf("the link worked twice: %d", again.status)
	}
	browser.session = got.cookies[0].Value
	browser.expect(http.StatusOK, "/runs", "")
	browser.do(http.MethodPost, "/signout", "")
	browser.expect(http.StatusSeeOther, "/runs", "")
}

func TestBehindAProxy(t *testing.T) {
	const base = "https://gates.example"
	v := newSite(t, review.Config{BaseURL: base}).add("member", "")
	got := v.do(http.MethodPost, "/signin", "token="+v.token, "Origin", base)
	if len(got.cookies) != 1 || !got.cookies[0].Secure {
		t.Errorf("got %+v", got)
	}
}

func TestSigningInLeadsNowhereElse(t *testing.T) {
	v := newSite(t, review.Config{}).add("member", "")
	for _, next := range []string{"", "https://elsewhere.example", "//elsewhere.example", `/\elsewhere.example`, "/\t/elsewhere.example", "///elsewhere.example", "javascript:1", "/\r\nSet-Cookie: a=b"} {
		if got := v.signIn(v.token, next).header.Get("Location"); got != "/" {
			t.Errorf("%q led to %q", next, got)
		}
	}
}

func TestFailuresAreLimited(t *testing.T) {
	s := newSite(t, review.Config{})
	member, guesser := s.add("member", ""), visitor{site: s, token: "guess"}
	exhaust := func(try func() result) {
		t.Helper()
		for range 100 {
			if got := try(); got.status == http.StatusTooManyRequests && got.header.Get("Retry-After") != "" {
				return
			}
		}
		t.Error("a hundred failures were allowed")
	}
	exhaust(func() result { return guesser.do(http.MethodGet, "/api/me", "") })
	member.expect(http.StatusOK, "/api/me", "")
	visitor{site: s}.expect(http.StatusUnauthorized, "/api/gates", "")

	exhaust(func() result { return guesser.from(1).signIn("guess", "/") })
	member.from(1).expect(http.StatusTooManyRequests, "/api/me", "")
	member.from(2).expect(http.StatusOK, "/api/me", "")
}

func TestLongRequestsAreRefused(t *testing.T) {
	s := newSite(t, review.Config{})
	v, long := s.add("member", "").from(1), strings.Repeat(" ", 1<<20)
	v.expect(http.StatusRequestEntityTooLarge, s.atApproval("r", airport())+"/answer", approve+long)
	v.expect(http.StatusRequestEntityTooLarge, "/signin", "token="+long)
	if got := (visitor{site: s}).do(http.MethodGet, "/healthz", "", "X-Long", strings.Repeat("x", 40<<10)); got.status != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("a long header: %d", got.status)
	}
}
