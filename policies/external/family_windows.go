package external

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startFamily starts a command in a job object of its own, and returns a function, to
// be called once, that kills the job.
func startFamily(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	// This fails if the program has exited already, which its output will tell.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return kill, nil
}
