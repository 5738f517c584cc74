package fenced

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/goispc/goispc/tests/call"
)

// A message is a request, and then its answer. It loads Object if it has one, carries out Call if it has
// one, and otherwise closes the module.
type message struct {
	Module int
	Object []byte
	Call   *invocation
	Error  string
}

// Serve answers the requests of a Remote until its input ends.
func Serve(r io.Reader, w io.Writer) error {
	return serve(r, w, func(object []byte) (executor, error) { return load(object) })
}

func serve(r io.Reader, w io.Writer, load func([]byte) (executor, error)) error {
	requests, answers := gob.NewDecoder(r), gob.NewEncoder(w)
	var modules []executor
	for {
		var m message
		err := requests.Decode(&m)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case m.Object != nil:
			var l executor
			l, err = load(m.Object)
			m, modules = message{Module: len(modules)}, append(modules, l)
		case m.Call != nil:
			err = modules[m.Module].execute(m.Call)
		default:
			err, modules[m.Module] = modules[m.Module].Close(), nil
		}
		if err != nil {
			m.Error = err.Error()
		}
		if err := answers.Encode(m); err != nil {
			return err
		}
	}
}

// A Remote is a process that runs Serve.
type Remote struct {
	mu         sync.Mutex
	complaints strings.Builder
	input      io.Closer
	requests   *gob.Encoder
	answers    *gob.Decoder
	// wait returns once the process has ended, with what it complained of if it failed.
	wait func() error
}

// Start starts a command that runs Serve on its standard streams.
func Start(process *exec.Cmd) (*Remote, error) {
	r := &Remote{}
	process.Stderr = &r.complaints
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	r.input, r.requests, r.answers = input, gob.NewEncoder(input), gob.NewDecoder(output)
	r.wait = sync.OnceValue(func() error {
		if err := process.Wait(); err != nil {
			return fmt.Errorf("%s: %w\n%s", process, err, &r.complaints)
		}
		return nil
	})
	return r, process.Start()
}

// Close ends the process.
func (r *Remote) Close() error {
	_ = r.input.Close() // It is closed already if the process has ended.
	return r.wait()
}

func (r *Remote) ask(request message) (answer message, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err = r.requests.Encode(request); err == nil {
		err = r.answers.Decode(&answer)
	}
	if err != nil {
		return answer, errors.Join(err, r.Close())
	}
	if answer.Error != "" {
		return answer, errors.New(answer.Error)
	}
	return answer, nil
}

// Load is the package's Load, in the other process.
func (r *Remote) Load(object []byte) (call.Module, error) {
	answer, err := r.ask(message{Object: object})
	if err != nil {
		return nil, err
	}
	return module{distant{r, answer.Module}}, nil
}

// distant is a module in a Remote.
type distant struct {
	remote *Remote
	number int
}

func (d distant) execute(in *invocation) error {
	answer, err := d.remote.ask(message{Module: d.number, Call: in})
	if answer.Call != nil {
		*in = *answer.Call
	}
	return err
}

func (d distant) Close() error {
	_, err := d.remote.ask(message{Module: d.number})
	return err
}
