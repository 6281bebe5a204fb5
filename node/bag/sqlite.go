package bag

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// The size of SQLite's file header, and the offsets in it of the page size and the page count.
const (
	sqliteHeaderSize = 100
	sqlitePageSize   = 16
	sqlitePageCount  = 28
)

// sqliteLog ends the name of the file that holds a database's latest writes.
const sqliteLog = "-wal"

// sqliteFile is an open rosbag2 database.
type sqliteFile struct {
	db     *sql.DB
	conn   *sql.Conn // held, so that the file is opened only once
	report func(error)
}

func openSQLite(path string, header []byte, report func(error)) (storage, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// A writable schema is what makes SQLite read a file that is shorter than its header says.
	options := "mode=ro&_pragma=writable_schema(1)"
	if log, err := os.Stat(path + sqliteLog); err != nil || log.Size() == 0 {
		options += "&immutable=1" // leave no lock or journal beside the bag
	}
	if info, err := os.Stat(path); err == nil && info.Size() < statedSize(header) {
		report(fmt.Errorf("truncated: the bag is cut off at byte %d of %d; playing the intact part", info.Size(), statedSize(header)))
	}
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &sqliteFile{db, conn, report}, nil
}

func statedSize(header []byte) int64 {
	if len(header) < sqliteHeaderSize {
		return sqliteHeaderSize
	}
	pageSize := int64(binary.BigEndian.Uint16(header[sqlitePageSize:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	return pageSize * int64(binary.BigEndian.Uint32(header[sqlitePageCount:]))
}

func (f *sqliteFile) close() {
	f.conn.Close()
	f.db.Close()
}

func (f *sqliteFile) survey() (contents, error) {
	c := newContents()
	var id uint32
	var name, typeName, encoding string
	err := f.each("SELECT id, name, type, serialization_format FROM topics", func() bool {
		c.declare(id, name, typeName, encoding)
		return true
	}, &id, &name, &typeName, &encoding)
	if err != nil {
		return c, fmt.Errorf("the database has no readable table of rosbag2 topics: %w", err)
	}
	var recorded time.Duration
	err = f.each("SELECT topic_id, timestamp FROM messages NOT INDEXED", func() bool {
		c.count(id, 1, recorded)
		c.rows++
		return true
	}, &id, &recorded)
	if err != nil {
		f.report(fmt.Errorf("the database is damaged after %d messages: %w", c.rows, err))
	}
	return c, nil
}

// messages sorts the rows that survey could reach, and fetches their data one by one. It does
// without the table's index, which many writers add last and a damaged file has lost.
func (f *sqliteFile) messages(c contents, wanted map[uint32]channel) iter.Seq[message] {
	var ids []string
	for id := range wanted {
		ids = append(ids, fmt.Sprint(id))
	}
	query := fmt.Sprintf(`SELECT * FROM (SELECT id, topic_id, timestamp, length(data) FROM messages NOT INDEXED LIMIT %d)
		WHERE topic_id IN (%s) ORDER BY timestamp, id`, c.rows, strings.Join(ids, ","))
	return func(yield func(message) bool) {
		var m message
		var id int64
		var size sql.NullInt64
		err := f.each(query, func() bool {
			more := true
			err := checkRecordSize(size.Int64)
			if err == nil {
				err = f.each(fmt.Sprint("SELECT data FROM messages WHERE id = ", id), func() bool {
					more = yield(m)
					return false
				}, (*sql.RawBytes)(&m.data))
			}
			if err != nil {
				f.report(fmt.Errorf("skipping damaged messages: %w", err))
			}
			return more
		}, &id, &m.channel, &m.time, &size)
		if err != nil {
			f.report(fmt.Errorf("the database is damaged: %w", err))
		}
	}
}

// each scans a query's rows into columns, and visits each while visit asks for more.
func (f *sqliteFile) each(query string, visit func() bool, columns ...any) error {
	rows, err := f.conn.QueryContext(context.Background(), query)
	if err != nil {
		return err
	}
	for rows.Next() {
		if err = rows.Scan(columns...); err != nil || !visit() {
			break
		}
	}
	return errors.Join(cmp.Or(err, rows.Err()), rows.Close())
}
