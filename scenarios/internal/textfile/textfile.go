package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open returns a file's bytes. Reading fails past the limit: at once if the file says
// how long it is, as all but pipes do.
func Open(path string, limit int64) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	limited := &limitedFile{ReadCloser: file, limit: limit}
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		limited.read = info.Size()
	}
	return limited, nil
}

// Read returns a whole file as UTF-8, without any byte order mark.
func Read(path string, limit int64) ([]byte, error) {
	file, err := Open(path, limit)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(Decode(file))
}

// Decode returns UTF-8 for bytes that are UTF-8 or, with a byte order mark, UTF-16.
func Decode(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

type limitedFile struct {
	io.ReadCloser
	limit, read int64
}

func (f *limitedFile) Read(p []byte) (int, error) {
	if f.read > f.limit {
		return 0, fmt.Errorf("the file is larger than the limit of %d MiB", f.limit>>20)
	}
	n, err := f.ReadCloser.Read(p)
	f.read += int64(n)
	return n, err
}
