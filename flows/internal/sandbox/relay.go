package sandbox

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"syscall"
)

const (
	// socketPath is where an install finds the proxy's socket.
	socketPath = "/aiflow/proxy.sock"
	// relayAddress is on the sandbox's own loopback, so it is always free.
	relayAddress  = "127.0.0.1:3128"
	relayArgument = "--sandbox-relay"
)

// The relay is whichever program holds this package: aiflow, a test binary, or someone's
// own main with the build flow in it. Only an init runs in all of them without their help.
func init() {
	if len(os.Args) > 2 && os.Args[0] == SelfPath && os.Args[1] == relayArgument {
		// os.Exit would run a test binary's hooks, which sleep or write coverage.
		syscall.Exit(relay(os.Args[2:]))
	}
}

// relay runs argv and returns its status. Meanwhile it passes connections from loopback
// to the socket, since package managers reach a proxy only by TCP.
func relay(argv []string) int {
	listener, err := net.Listen("tcp", relayAddress)
	if err != nil {
		fmt.Fprintln(os.Stderr, "sandbox: start the relay:", err)
		return 1
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				if proxy, err := net.Dial("unix", socketPath); err == nil {
					splice(client, proxy)
				}
			}()
		}
	}()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Fprintln(os.Stderr, "sandbox:", err)
		return 1
	}
	return exitCode(cmd.ProcessState)
}

// splice copies both ways until the server has no more to say, and closes both.
func splice(client, server net.Conn) {
	defer client.Close()
	defer server.Close()
	go func() {
		_, err := io.Copy(server, client)
		if half, ok := server.(interface{ CloseWrite() error }); !ok || err != nil || half.CloseWrite() != nil {
			server.Close()
		}
	}()
	_, _ = io.Copy(client, server)
}

// exitCode is the status as a shell gives it.
func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
