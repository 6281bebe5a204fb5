package bag

import (
	"bytes"
	"compress/bzip2"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// maxWindow is the most history that a zstd stream may ask for, as in the zstd program.
const maxWindow = 128 << 20

// unpacker decompresses, and keeps its decoders from one use to the next.
type unpacker struct {
	zstd  *zstd.Decoder
	lz4   *lz4.Reader
	plain bytes.Buffer // what was last unpacked
}

func (u *unpacker) reader(compression string, packed io.Reader) (io.Reader, error) {
	switch compression {
	case "zstd":
		if u.zstd != nil {
			return u.zstd, u.zstd.Reset(packed)
		}
		var err error
		u.zstd, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow),
			zstd.WithDecodeBuffersBelow(0))
		return u.zstd, err
	case "lz4":
		if u.lz4 == nil {
			u.lz4 = lz4.NewReader(nil)
		}
		u.lz4.Reset(packed)
		return u.lz4, nil
	case "bz2":
		return bzip2.NewReader(packed), nil
	}
	return nil, fmt.Errorf("unknown compression %.32q", compression)
}

// unpack fills a buffer that grows with what comes out and not with what the file claims. It
// returns what it could read, also beside an error, and that is valid until the next call.
func (u *unpacker) unpack(compression string, packed []byte) ([]byte, error) {
	plain, err := u.reader(compression, bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	u.plain.Reset()
	if _, err := u.plain.ReadFrom(io.LimitReader(plain, maxRecordSize+1)); err != nil {
		return u.plain.Bytes(), fmt.Errorf("bad %s data: %w", compression, err)
	}
	return u.plain.Bytes(), checkRecordSize(int64(u.plain.Len()))
}

// message undoes rosbag2's compression of single messages. No CDR begins as zstd does.
func (u *unpacker) message(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(zstdMagic)) {
		return data, nil
	}
	return u.unpack("zstd", data)
}

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
		u.zstd = nil
	}
}

func checkRecordSize(size int64) error {
	if size < 0 || size > maxRecordSize {
		return fmt.Errorf("a record is over the limit of %d MB", maxRecordSize>>20)
	}
	return nil
}
