package report

import (
	"bufio"
	"bytes"
	"io"
)

// indenter lays out a whole value of compact JSON as json.Indent does. It trusts
// its input and streams its output, which makes it several times as fast.
type indenter struct{ to io.Writer }

func (in indenter) Write(compact []byte) (int, error) {
	out, line := bufio.NewWriterSize(in.to, 64<<10), []byte{'\n'}
	// Flush gives the first error of any write.
	write := func(text []byte) { _, _ = out.Write(text) }
	from := 0
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			i = closingQuote(compact, i)
		case ':':
			write(compact[from : i+1])
			_ = out.WriteByte(' ')
			from = i + 1
		case '{', '[', ',':
			if next := compact[i+1]; next == '}' || next == ']' {
				i++
				continue
			}
			if c != ',' {
				line = append(line, "  "...)
			}
			write(compact[from : i+1])
			write(line)
			from = i + 1
		case '}', ']':
			line = line[:len(line)-len("  ")]
			write(compact[from:i])
			write(line)
			from = i
		}
	}
	write(compact[from:])
	return len(compact), out.Flush()
}

func closingQuote(text []byte, opening int) int {
	for at := opening; ; {
		at += 1 + bytes.IndexByte(text[at+1:], '"')
		escapes := 0
		for text[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}
