package compose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
)

// Building and starting may each have to pull an image.
const (
	buildTime  = 20 * time.Minute
	startTime  = 10 * time.Minute
	answerTime = 2 * time.Minute
	stopTime   = time.Minute
)

// A Deployment is a project that has answered.
type Deployment struct {
	Address string `json:"address"`
	// Stop is the line of shell that stops it. The volumes stay.
	Stop string `json:"stop"`
}

// Up builds and starts the project in dir, on a free port of the loopback interface, and
// waits until it answers. If it does not, it is stopped, and the error has its last output.
// It is safe to call again.
func (e Engine) Up(ctx context.Context, dir, project string) (Deployment, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = checkFolder(dir)
	}
	if err != nil {
		return Deployment{}, err
	}
	if output, err := run(ctx, buildTime, e.words(dir, project, "build")); err != nil {
		return Deployment{}, fmt.Errorf("build the image: %w\n%s", err, output)
	}
	port, err := freePort()
	if err != nil {
		return Deployment{}, fmt.Errorf("find a free port: %w", err)
	}
	address, down := "http://127.0.0.1:"+port, e.words(dir, project, "down")
	output, err := run(ctx, startTime, e.words(dir, project, "up", "-d", "--force-recreate"), "APP_PORT="+port)
	if err == nil {
		if err = await(ctx, cmp.Or(e.timeout, answerTime), address+blueprint.HealthPath); err == nil {
			return Deployment{Address: address, Stop: snip.Shell(down...)}, nil
		}
		// If there are no logs, the output says why.
		output, _ = run(ctx, stopTime, e.words(dir, project, "logs", "--tail", "40", "app"))
	}
	if _, err := run(context.WithoutCancel(ctx), stopTime, down); err != nil {
		output += "\nIf any of it is left running: " + snip.Shell(down...)
	}
	return Deployment{}, fmt.Errorf("start the containers: %w\n%s", err, output)
}

// checkFolder refuses a .env, since podman-compose 1.0 cannot be told to leave one unread.
func checkFolder(dir string) error {
	if info, err := os.Lstat(filepath.Join(dir, File)); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s has no regular file %s", dir, File)
	}
	if _, err := os.Lstat(filepath.Join(dir, ".env")); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has a .env, from which the compose tool would take settings: read it, and then start the app yourself", dir)
	}
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

func await(ctx context.Context, limit time.Duration, url string) error {
	for deadline := time.Now().Add(limit); ; {
		err := probe(ctx, url)
		if err == nil {
			return nil
		} else if time.Now().After(deadline) {
			return fmt.Errorf("%s did not answer with status 200 within %s: %w", url, limit, err)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// probe uses no proxy, and follows no redirect: the app is a model's work.
func probe(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", reply.StatusCode)
	}
	return nil
}
