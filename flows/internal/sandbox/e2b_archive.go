package sandbox

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

var errArchiveTooLarge = errors.New("the archive is larger than the disk limit")

// packFolder writes dir as a .tar.gz. Links stay links, and sockets and the like stay behind.
func packFolder(w io.Writer, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	zipper, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	archive := tar.NewWriter(zipper)
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || entry.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 {
			return err
		}
		return packEntry(archive, root, name)
	})
	return cmp.Or(err, archive.Close(), zipper.Close())
}

func packEntry(archive *tar.Writer, root *os.Root, name string) error {
	info, err := root.Lstat(name)
	if err != nil {
		return err
	}
	header := &tar.Header{Name: name, Mode: int64(info.Mode().Perm()), ModTime: info.ModTime(), Format: tar.FormatGNU}
	switch {
	case info.IsDir():
		header.Typeflag = tar.TypeDir
		return archive.WriteHeader(header)
	case info.Mode()&fs.ModeSymlink != 0:
		header.Typeflag = tar.TypeSymlink
		if header.Linkname, err = root.Readlink(name); err != nil {
			return err
		}
		return archive.WriteHeader(header)
	}
	header.Typeflag, header.Size = tar.TypeReg, info.Size()
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return err
}

// replaceFolder makes dir hold what a .tar.gz of untrusted origin holds, room bytes at most.
// An archive that is refused leaves dir as it was.
func replaceFolder(dir string, r io.Reader, room int64) error {
	old, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	incoming, err := os.MkdirTemp(filepath.Dir(dir), ".incoming-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(incoming)
	if err := unpack(incoming, r, room); err != nil {
		return err
	}
	for _, entry := range old {
		if err := os.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	fresh, err := os.ReadDir(incoming)
	for _, entry := range fresh {
		err = cmp.Or(err, os.Rename(filepath.Join(incoming, entry.Name()), filepath.Join(dir, entry.Name())))
	}
	return err
}

func unpack(dir string, r io.Reader, room int64) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if room -= max(header.Size, block); room < 0 {
			return errArchiveTooLarge
		}
		if err := unpackEntry(root, header, archive); err != nil {
			return err
		}
	}
}

// unpackEntry leaves out devices, pipes and set-id bits, and lets the owner read and remove the rest.
func unpackEntry(root *os.Root, header *tar.Header, content io.Reader) error {
	name, mode := path.Clean(header.Name), fs.FileMode(header.Mode).Perm()
	switch header.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(name, mode|0o700)
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, name)
	case tar.TypeLink:
		return root.Link(header.Linkname, name)
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode|0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		// Build caches go by the times of files.
		return cmp.Or(err, file.Close(), root.Chtimes(name, header.ModTime, header.ModTime))
	}
	return nil
}
