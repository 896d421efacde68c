//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startFamily starts a command in a process group of its own, and returns a function
// that kills the group.
func startFamily(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	kill = func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // fails if none is left
	cmd.Cancel = func() error {
		kill()
		return cmd.Process.Kill()
	}
	return kill, cmd.Start()
}
