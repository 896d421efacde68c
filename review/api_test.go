package review_test

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"zonebalance/review"
)

func TestAnsweringAGate(t *testing.T) {
	s := newSite(t, review.Config{})
	first, second := s.add("first", ""), s.add("second", "")
	gate := s.atApproval("r", airport())
	for _, bad := range []string{"false", "{}", `{"action": "aprove"}`, `{"action": "override", "policy": "magic"}`} {
		first.expect(http.StatusUnprocessableEntity, gate+"/answer", bad)
	}
	first.expect(http.StatusNotFound, gatePath("r", "nope")+"/answer", approve)

	const reject = `{"action": "reject", "reason": "<b>frozen</b>\nfares"}`
	next := decode[state](t, first.expect(http.StatusOK, gate+"/answer", reject).body)
	if next.Status != "paused" || strings.HasSuffix(gate, next.Gate.ID) {
		t.Errorf("the run is %+v, want it at its next gate", next)
	}
	if again := decode[state](t, first.expect(http.StatusOK, gate+"/answer", reject).body); again.Gate != next.Gate {
		t.Errorf("a repeat moved the run to %+v", again)
	}
	conflict := decode[map[string]string](t, second.expect(http.StatusConflict, gate+"/answer", approve).body)
	if conflict["decided_by"] != "first" || conflict["decided_at"] == "" {
		t.Errorf("the conflict is %v", conflict)
	}
	if run := decode[state](t, second.expect(http.StatusOK, "/api/runs/r", "").body); len(run.Answers) != 2 || run.Answers[1].By != "first" {
		t.Errorf("the answers are %+v", run.Answers)
	}
	if closed := decode[struct{ Open bool }](t, second.expect(http.StatusOK, gate, "").body); closed.Open {
		t.Error("the gate is still open")
	}
	lines := second.expect(http.StatusOK, "/api/corrections", "").body
	if decode[struct{ Reason string }](t, lines).Reason != "<b>frozen</b>\nfares" || strings.Count(lines, "\n") != 1 {
		t.Errorf("the corrections are %.300s", lines)
	}
	if lines := s.add("outsider", "north").expect(http.StatusOK, "/api/corrections", "").body; lines != "" {
		t.Errorf("another team sees %.300s", lines)
	}
}

func TestListsComeInPages(t *testing.T) {
	s := newSite(t, review.Config{})
	v := s.add("member", "")
	for i := range 5 {
		s.start("r"+strconv.Itoa(i), airport())
	}
	type page struct {
		Gates, Runs []struct{ Run string }
		Next        int `json:"next_offset"`
	}
	for _, list := range []string{"/api/gates", "/api/runs"} {
		seen, offset := map[string]bool{}, 0
		for range 3 {
			p := decode[page](t, v.expect(http.StatusOK, list+"?limit=2&offset="+strconv.Itoa(offset), "").body)
			for _, item := range append(p.Gates, p.Runs...) {
				seen[item.Run] = true
			}
			offset = p.Next
		}
		if len(seen) != 5 || offset != 0 {
			t.Errorf("%s gave %v, and then offset %d", list, seen, offset)
		}
		for _, query := range []string{"?limit=0", "?limit=501", "?offset=-1", "?limit=ten"} {
			v.expect(http.StatusBadRequest, list+query, "")
		}
	}
	if p := decode[page](t, v.expect(http.StatusOK, "/api/runs?status=finished", "").body); len(p.Runs) != 0 {
		t.Errorf("finished runs: %v", p.Runs)
	}
}

func TestADecisionReachesAStream(t *testing.T) {
	s := newSite(t, review.Config{})
	gate := s.atApproval("r", airport())
	stream := s.add("watcher", "").stream("/api/events")
	if event, err := nextEvent(stream); err != nil || !strings.HasPrefix(event, "event: gates\n") || !strings.Contains(event, `"cycle":1`) {
		t.Fatalf("the first event is %q: %v", event, err)
	}
	s.add("decider", "").expect(http.StatusOK, gate+"/answer", `{"action": "abort"}`)
	for event := ""; !strings.Contains(event, `{"gates":[]}`); {
		var err error
		event, err = nextEvent(stream)
		s.must(err)
	}
}

func TestStreamsEnd(t *testing.T) {
	for name, end := range map[string]func(*site){
		"on revoking": func(s *site) { s.must(s.accounts.Revoke(s.Context(), "watcher")) },
		"on stopping": func(s *site) { s.stop() },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, review.Config{})
			v := s.add("watcher", "")
			streams := []io.Reader{v.stream("/api/events"), v.stream("/events")}
			end(s)
			for _, stream := range streams {
				if _, err := io.Copy(io.Discard, stream); os.IsTimeout(err) || err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
					t.Error(err)
				}
			}
		})
	}
}

func TestWhatNoRouteTakesIsAnErrorLikeAnyOther(t *testing.T) {
	v := newSite(t, review.Config{}).add("member", "")
	for _, c := range []struct {
		method, path, allow string
		status              int
	}{
		{http.MethodGet, "/api/nope", "", http.StatusNotFound},
		{http.MethodPost, "/api/runs/r/", "", http.StatusNotFound},
		{http.MethodDelete, "/api/runs/r", "GET, HEAD", http.StatusMethodNotAllowed},
		{http.MethodGet, gatePath("r", "g") + "/answer", "POST", http.StatusMethodNotAllowed},
	} {
		got := v.do(c.method, c.path, "")
		if got.status != c.status || got.header.Get("Allow") != c.allow || decode[struct{ Error string }](t, got.body).Error == "" {
			t.Errorf("%s %s: got %+v", c.method, c.path, got)
		}
	}
	if page := v.expect(http.StatusNotFound, "/<b>", "").body; !strings.Contains(page, "&lt;b&gt;") {
		t.Errorf("the page is %.300s", page)
	}
}
