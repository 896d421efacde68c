package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// exitGrace is how long a program has to exit once its input or output has ended.
	exitGrace = 2 * time.Second
	// pipeGrace is how long its children may then keep its standard error open.
	pipeGrace = 200 * time.Millisecond
)

// process is a running program.
type process struct {
	cmd     *exec.Cmd
	timeout time.Duration
	stdin   io.WriteCloser
	stdout  *os.File
	stderr  tail
	log     *allowance
	asked   bool // whether it has had a request

	lines   chan []byte   // closed when the output ends
	readErr error         // why it did, once lines is closed
	exited  chan struct{} // closed when the program and its children are gone
	cancel  context.CancelFunc
}

func start(program Program) (*process, error) {
	// The pipe is ours, not the command's, so that a last reply outlives the process.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirs.Close() }()
	life, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(life, program.Command[0], program.Command[1:]...)
	p := &process{cmd: cmd, timeout: program.Timeout, stdout: stdout, lines: make(chan []byte), exited: make(chan struct{}), cancel: cancel}
	p.log = &allowance{to: relay(program.Stderr)}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = theirs, io.MultiWriter(&p.stderr, p.log), pipeGrace

	var killChildren func()
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		killChildren, err = startFamily(cmd)
	}
	if err != nil {
		cancel()
		return nil, errors.Join(err, stdout.Close())
	}
	go p.read(life)
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended
		killChildren()
		close(p.exited)
	}()
	return p, nil
}

// read hands on each line of output that is not blank.
func (p *process) read(life context.Context) {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(nil, maxReplyBytes+1) // and the newline
	for scanner.Scan() {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			select {
			case p.lines <- bytes.Clone(line):
			case <-life.Done():
				return
			}
		}
	}
	p.readErr = scanner.Err()
}

// exchange sends a request and returns the reply. After an error the process must be killed.
func (p *process) exchange(ctx context.Context, request []byte) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := p.unasked(); err != nil {
		return nil, err
	}
	p.asked = true
	p.log.renew()
	sent := make(chan struct{})
	go func() {
		_, _ = p.stdin.Write(request) // if this fails, the output tells why
		close(sent)
	}()
	timer := time.NewTimer(p.timeout)
	defer timer.Stop()
	var reply []byte
	for reply == nil || sent != nil {
		lines := p.lines
		if reply != nil {
			lines = nil // only the request's end is awaited
		}
		select {
		case <-sent:
			sent = nil
		case reply = <-lines:
			if reply == nil {
				return nil, p.whySilent(ctx)
			}
		case <-timer.C:
			return nil, p.whyLate(sent == nil)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return reply, nil
}

// unasked returns an error if a line is left over from the last cycle.
func (p *process) unasked() error {
	if !p.asked {
		return nil
	}
	select {
	case line := <-p.lines:
		if line != nil {
			return surplus(line)
		}
	default:
	}
	return nil
}

// whySilent explains the end of the output.
func (p *process) whySilent(ctx context.Context) error {
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return fmt.Errorf("%w: its line is longer than the limit of %d MiB", ErrReply, maxReplyBytes>>20)
	}
	select {
	case <-p.exited:
		return p.exit()
	case <-time.After(exitGrace):
		return fmt.Errorf("%w: it closed its output without a reply", ErrExited)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *process) whyLate(sent bool) error {
	select {
	case <-p.exited:
		return p.exit()
	default:
	}
	if !sent {
		return fmt.Errorf("%w: it did not read its input within %v", ErrTimeout, p.timeout)
	}
	return fmt.Errorf("%w: there was no reply within %v; it must read a line, write a line and flush its output", ErrTimeout, p.timeout)
}

func (p *process) exit() error {
	return fmt.Errorf("%w without a reply (%v)", ErrExited, p.cmd.ProcessState)
}

// finish ends the input, and waits a while for the program to exit with no more to say.
func (p *process) finish() error {
	_ = p.stdin.Close() // it is closed already if the program has exited
	patience, cancel := context.WithTimeout(context.Background(), exitGrace)
	defer cancel()
	select {
	case line := <-p.lines:
		if line != nil {
			return surplus(line)
		}
	case <-patience.Done():
	}
	select {
	case <-p.exited:
	case <-patience.Done():
	}
	return nil
}

// kill returns once the program and its children are gone.
func (p *process) kill() {
	p.cancel()
	<-p.exited
	_ = p.stdout.Close()
}

func surplus(line []byte) error {
	return fmt.Errorf("%w: it wrote more than one line for a cycle, such as %.80q; %s", ErrReply, line, logHint)
}
