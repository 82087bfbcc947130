package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	textguard "aiflow/core/guard"
)

// A cache keeps a file per address: a line of JSON, then the body. The body
// stays with its validators so that "not modified" still yields the document,
// whatever became of the run that first read it.
//
// It only saves traffic, so it keeps no body that repeats the login of its address.
// A file that cannot be written or read back whole costs one full request, so nothing
// is synced and no failure is reported.
type cache struct{ dir string }

type entry struct {
	ETag         string `json:"etag"`
	LastModified string `json:"last_modified"`
	ContentType  string `json:"content_type"`
	Checksum     uint32 `json:"checksum"`
	body         []byte
}

func (e *entry) condition(header http.Header) {
	if e.ETag != "" {
		header.Set("If-None-Match", e.ETag)
	}
	if e.LastModified != "" {
		header.Set("If-Modified-Since", e.LastModified)
	}
}

func (c cache) path(address *url.URL) string {
	sum := sha256.Sum256([]byte(address.String()))
	return filepath.Join(c.dir, hex.EncodeToString(sum[:16]))
}

// load returns nil unless it has a sound copy.
func (c cache) load(address *url.URL) *entry {
	if c.dir == "" {
		return nil
	}
	data, err := os.ReadFile(c.path(address))
	if err != nil {
		return nil
	}
	head, body, _ := bytes.Cut(data, []byte("\n"))
	e := &entry{body: body}
	if json.Unmarshal(head, e) != nil || e.Checksum != crc32.ChecksumIEEE(body) || holdsLogin(address, body) {
		return nil
	}
	return e
}

func (c cache) store(address *url.URL, header http.Header, body []byte) {
	if c.dir == "" {
		return
	}
	e := entry{
		ETag:         header.Get("ETag"),
		LastModified: header.Get("Last-Modified"),
		ContentType:  header.Get("Content-Type"),
		Checksum:     crc32.ChecksumIEEE(body),
		body:         body,
	}
	if e.ETag == "" && e.LastModified == "" || holdsLogin(address, body) || c.write(c.path(address), e) != nil {
		_ = os.Remove(c.path(address)) // an older copy must not outlive this one
	}
}

func holdsLogin(address *url.URL, body []byte) bool {
	return slices.ContainsFunc(textguard.AddressSecrets(address.String()), func(secret string) bool { return bytes.Contains(body, []byte(secret)) })
}

// write need not be atomic, since load refuses a file whose checksum does not fit.
func (c cache) write(path string, e entry) error {
	head, err := json.Marshal(e)
	return errors.Join(err, os.MkdirAll(c.dir, 0o700), os.WriteFile(path, slices.Concat(head, []byte("\n"), e.body), 0o600))
}

// touch marks a copy as in use, for PruneCache.
func (c cache) touch(address *url.URL) {
	_ = os.Chtimes(c.path(address), time.Time{}, time.Now())
}

// PruneCache removes the files in dir that were last used before olderThan. A
// missing dir is no error.
func PruneCache(dir string, olderThan time.Time) error {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	failures := []error{err}
	for _, file := range files {
		info, err := file.Info()
		if err == nil && info.Mode().IsRegular() && info.ModTime().Before(olderThan) {
			err = os.Remove(filepath.Join(dir, file.Name()))
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}
