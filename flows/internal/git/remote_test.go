package git_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"

	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

func TestFetchesTakeTurnsAndOutliveAKilledGit(t *testing.T) {
	t.Parallel()
	server, dir := githubtest.New(t), filepath.Join(t.TempDir(), "clone")
	remote := git.Remote{URL: server.CloneURL, Token: githubtest.Token}
	server.Commit("a", "1")
	must(t, remote.Mirror(t.Context(), git.Clone{Dir: dir}, "main"), os.WriteFile(filepath.Join(dir, "refs/heads/main.lock"), nil, 0o600))
	want := server.Commit("a", "2")
	var all sync.WaitGroup
	errs := make([]error, 3)
	for i := range errs {
		all.Go(func() { errs[i] = remote.Mirror(t.Context(), git.Clone{Dir: dir}, "main") })
	}
	all.Wait()
	must(t, errs...)
	if got, err := (git.View{Dir: dir}).Commit(t.Context(), "HEAD"); got != want {
		t.Errorf("HEAD is %s, %v; want %s", got, err, want)
	}
}

func TestTheTokenFollowsNoRedirect(t *testing.T) {
	t.Parallel()
	githubtest.Need(t, "git")
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("git followed the redirect") }))
	defer other.Close()
	moved := httptest.NewServer(http.RedirectHandler(other.URL+"/r/info/refs?service=git-upload-pack", http.StatusMovedPermanently))
	defer moved.Close()
	_, err := git.Remote{URL: moved.URL + "/r", Token: githubtest.Token}.Branch(t.Context(), t.TempDir(), "")
	if err == nil || !strings.Contains(err.Error(), "301") {
		t.Errorf("got %v", err)
	}
}

func TestDeployKey(t *testing.T) {
	t.Parallel()
	githubtest.Need(t, "ssh")
	r := githubtest.NewRepo(t)
	want := r.Commit("a", "1")
	listed, key := newKey(t)
	_, otherKey := newKey(t)
	address, dir := "ssh://git@"+serveSSH(t, listed, r.Dir)+"/app.git", filepath.Join(t.TempDir(), "my clone")

	if err := (git.Remote{URL: address, DeployKey: otherKey}).Mirror(t.Context(), git.Clone{Dir: dir}, "main"); err == nil || !strings.Contains(err.Error(), "Permission denied") {
		t.Errorf("with another key: %v", err)
	}
	must(t, git.Remote{URL: address, DeployKey: key}.Mirror(t.Context(), git.Clone{Dir: dir}, "main"))
	if got, err := (git.View{Dir: dir}).Commit(t.Context(), "HEAD"); got != want {
		t.Errorf("HEAD is %s, %v; want %s", got, err, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "known_hosts")); err != nil {
		t.Errorf("the host's key was not kept: %v", err)
	}
}

func newKey(t *testing.T) (ssh.Signer, string) {
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	block, marshalErr := ssh.MarshalPrivateKey(private, "")
	path := filepath.Join(t.TempDir(), "the owner's key")
	must(t, err, marshalErr, os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
	return signer, path
}

// serveSSH answers one key's every command with git upload-pack.
func serveSSH(t *testing.T, allowed ssh.Signer, dir string) string {
	config := &ssh.ServerConfig{PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		if !bytes.Equal(key.Marshal(), allowed.PublicKey().Marshal()) {
			return nil, errors.New("unknown key")
		}
		return nil, nil
	}}
	host, _ := newKey(t)
	config.AddHostKey(host)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if _, channels, requests, err := ssh.NewServerConn(conn, config); err == nil {
				go ssh.DiscardRequests(requests)
				for offer := range channels {
					uploadPack(offer, dir)
				}
			}
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

// uploadPack ignores errors: each of them fails the fetch.
func uploadPack(offer ssh.NewChannel, dir string) {
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	for request := range requests {
		_ = request.Reply(request.Type == "exec", nil)
		if request.Type == "exec" {
			break
		}
	}
	cmd := exec.Command("git", "upload-pack", dir)
	cmd.Stdout = channel
	stdin, _ := cmd.StdinPipe()
	go func() { _, _ = io.Copy(stdin, channel) }()
	if cmd.Run() == nil {
		_, _ = channel.SendRequest("exit-status", false, make([]byte, 4))
	}
}
