// Export writes sentences as the claim detector sees them, one JSON object a line, for training.
//
//	go run ./parse/internal/train/export records CORPUS
//	go run ./parse/internal/train/export examples FOLDER
//
// CORPUS holds a folder of records for each repository. FOLDER holds files of invented sentences.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/train/invented"
)

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "export:", err)
		os.Exit(2)
	}
}

// row is a sentence of a record, or an invented one with its label.
type row struct {
	Path      string `json:"path"`
	Offset    int    `json:"offset"`
	EndOffset int    `json:"end_offset"`
	Role      string `json:"role"`
	Label     string `json:"label"`
	detect.Observation
}

func run(args []string, stdout, stderr io.Writer) error {
	if len(args) != 2 || args[0] != "records" && args[0] != "examples" {
		return errors.New("give records or examples, and a folder")
	}
	files, out := os.DirFS(args[1]), bufio.NewWriter(stdout)
	encoder := json.NewEncoder(out)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		isText := slices.Contains([]string{".md", ".mdx", ".markdown", ".txt"}, path.Ext(name))
		if err != nil || !entry.Type().IsRegular() || !isText {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		var rows []row
		if args[0] == "examples" {
			if rows, err = exampleRows(name, data); err != nil {
				return err
			}
		} else if rows, err = recordRows(name, data); err != nil {
			fmt.Fprintf(stderr, "export: left out %s:%v\n", name, err)
		}
		for i := range rows {
			if err := encoder.Encode(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
	return errors.Join(err, out.Flush())
}

func recordRows(name string, data []byte) ([]row, error) {
	doc, err := markup.Read(name, data)
	if err != nil {
		return nil, err
	}
	rows := make([]row, len(doc.Sentences))
	for i := range doc.Sentences {
		s := &doc.Sentences[i]
		rows[i] = row{Path: name, Offset: s.Offset, EndOffset: s.EndOffset, Role: s.Role, Observation: detect.Observe(*s)}
		rows[i].Vetoed = rows[i].Vetoed || doc.Blocks[s.In].Box == prose.Unticked
	}
	return rows, nil
}

func exampleRows(name string, data []byte) ([]row, error) {
	examples, err := invented.Read(name, string(data))
	rows := make([]row, len(examples))
	for i, e := range examples {
		rows[i] = row{Path: "examples/" + name, Offset: i, Role: e.Role, Label: e.Kind, Observation: detect.Observe(e.Sentence)}
	}
	return rows, err
}
