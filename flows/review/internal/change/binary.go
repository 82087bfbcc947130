package change

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"strings"
	"unicode"

	"aiflow/flows/internal/git"
)

func isSource(name string) bool {
	return listed(".go .py .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .c .h .cc .cpp .hpp .cs .java .kt .swift .rs .rb .php .pl .lua .sh .bash .ps1 .sql .html .yml .yaml", path.Ext(name))
}

func hasBinaryName(name string) bool {
	return listed(".png .jpg .jpeg .gif .webp .avif .heic .ico .icns .bmp .tif .tiff .psd .pdf .docx .xlsx .pptx .woff .woff2 .ttf .otf .eot .mp3 .mp4 .mov .wav .ogg .webm "+
		".zip .gz .tgz .bz2 .xz .zst .7z .tar .jar .whl .wasm .exe .dll .so .dylib .a .o .class .pyc .mo .bin .db .sqlite .parquet .onnx", strings.ToLower(path.Ext(name)))
}

// checkBinaries does not let a NUL byte in a comment hide a program.
func (c *Change) checkBinaries(ctx context.Context) error {
	var paths, oldPaths []string
	for _, f := range c.Files {
		if f.Skip == skipBinary {
			paths, oldPaths = append(paths, f.Path), append(oldPaths, cmp.Or(f.OldPath, f.Path))
		}
	}
	isText, wasText := map[string]bool{}, map[string]bool{}
	if err := c.Head.ReadEach(ctx, paths, func(name string, data []byte) error {
		isText[name] = isMostlyText(data)
		return nil
	}); err != nil {
		return err
	}
	err := c.Base.ReadEach(ctx, oldPaths, func(name string, data []byte) error {
		wasText[name] = !git.IsBinary(data) && isMostlyText(data) && !bytes.HasPrefix(data, []byte("version https://git-lfs"))
		return nil
	})
	for i := range c.Files {
		f := &c.Files[i]
		switch text, seen := isText[f.Path]; {
		case f.Skip != skipBinary:
		case text:
			f.Skip, f.Unread = "", "it is mostly text, but git takes it as binary: look for a NUL byte, or save it as UTF-8"
		case wasText[cmp.Or(f.OldPath, f.Path)]:
			f.Skip, f.Unread = "", "it was text, and now git takes it as binary"
		case !seen && !hasBinaryName(f.Path):
			f.Skip, f.Unread = "", "the diff calls it binary, but its name does not and its content could not be checked"
		}
	}
	return err
}

func isMostlyText(data []byte) bool {
	text, err := decode(data[:min(len(data), 64<<10)])
	if err != nil || strings.HasPrefix(text, "%PDF-") {
		return false
	}
	var plain, odd int
	for _, r := range text {
		if r == unicode.ReplacementChar || unicode.IsControl(r) && !unicode.IsSpace(r) {
			odd++
		} else {
			plain++
		}
	}
	return strings.HasPrefix(text, "#!") || plain > 9*odd || odd == 1 && plain > 4
}
