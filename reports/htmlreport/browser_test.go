package htmlreport_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"zonebalance/internal/testwait"
)

func TestWriteRun_ControlsSelectShadingInBrowser(t *testing.T) {
	browserPath, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	pagePath := filepath.Join(t.TempDir(), "run.html")
	err = os.WriteFile(pagePath, []byte(report(t, start(t, newOutlinedSetup(), unattended).input())), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancelTimeout := context.WithTimeout(t.Context(), testwait.Timeout(t))
	defer cancelTimeout()
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browserPath),
		chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(testwait.Timeout(t)))...)
	defer stopBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if err := chromedp.Do(ctx, chromedp.Navigate("file://"+pagePath)); err != nil {
		t.Fatal(err)
	}
	// The result is the visible caption, the visible legends, and whether zones 3 and 4 differ in fill.
	const readState = `[document.querySelector(".citymap figcaption").innerText,
		...[...document.querySelectorAll(".citymap .legend b")].filter(e => e.checkVisibility()).map(e => e.innerText),
		getComputedStyle(document.querySelector(".z3")).fill != getComputedStyle(document.querySelector(".z4")).fill].join("|")`
	for _, test := range []struct{ inputID, expected string }{
		{"metric0", "over the whole run|Riders without a driver, summed over cycles|true"},
		{"step2", "cycle 2|Riders without a driver, summed over cycles|true"},
		{"metric1", "cycle 2|Mean minutes from request to pickup|true"},
	} {
		state, err := chromedp.Run(ctx, chromedp.Evaluate[string](`document.getElementById("`+test.inputID+`").click();`+readState))
		if err != nil || state != "Shortages and flows of drivers · "+test.expected {
			t.Errorf("after selecting %s: state = %q, error = %v; expected %q", test.inputID, state, err, test.expected)
		}
	}
}
