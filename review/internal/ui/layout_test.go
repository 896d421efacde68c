package ui_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const twoCriticalZones = `
cycles: 300
start: "21:30"
date: "2025-01-31"
zones:
  - {name: "76", driver_count: 8, rider_request_count: 90}
  - {name: "28", driver_count: 4, rider_request_count: 60}
  - {name: Riverside, driver_count: 15, rider_request_count: 12}
links:
  - {from: "76", to: Riverside, drive_minutes: 4}
`

func TestGatePage_ShowsDayAndDispatch(t *testing.T) {
	s := newSite(t)
	gatePath, visitor := s.atApproval(twoCriticalZones), s.visitor("ana", "reviewer")
	runPath, _, _ := strings.Cut(gatePath, "/gates/")
	visitor.get(runPath, http.StatusOK, `<span class="muted">Fri 31 Jan, 21:30</span>`)
	page := visitor.get(gatePath, http.StatusOK,
		"Fri 31 Jan, 21:30, cycle 1", "dispatch serves 3 more", "Riverside to 76: 3 drivers dispatched", "In both zones")
	paragraphCount := strings.Count(page, `class="paragraph"`)
	if paragraphCount < 2 {
		t.Errorf("the explanation has %d paragraphs, expected one for each of 2 short zones", paragraphCount)
	}
}

func TestGatePage_PhoneAndPrintLayouts(t *testing.T) {
	s := newSite(t)
	w := s.window(s.atApproval(twoCriticalZones), "ana", "reviewer")
	w.do(chromedp.EmulateViewport(390, 700))
	w.until(element(".candidates") + `.scrollWidth <= ` + element(".candidates") + `.clientWidth`)
	must(chromedp.Call(w.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
	w.until(`[...document.querySelectorAll(".candidates")].filter(e => e.checkVisibility()).length == 2`)
	w.until(`![...document.querySelectorAll("button, input, select, textarea")].some(e => e.checkVisibility())`)
}
