package cli

import (
	"io"

	"github.com/spf13/cobra"

	"toolvet/internal/report"
	"toolvet/internal/scan"
)

const catalogOnly = true

func newCheck() *cobra.Command { return newScan("check", !catalogOnly) }
func newTools() *cobra.Command { return newScan("tools", catalogOnly) }

func newScan(use string, catalog bool) *cobra.Command {
	var out output
	options := scan.Options{CatalogOnly: catalog}
	cmd := &cobra.Command{Use: use, Args: arguments(0, 1), RunE: func(cmd *cobra.Command, args []string) error {
		scanned, err := scanTarget(cmd, orHere(args)[0], options)
		if err != nil {
			return err
		}
		if err := out.write(cmd, func(w io.Writer) error { return report.Encode(w, scanned.report) }); err != nil {
			return err
		}
		return worst(scanned.verdict(cmd))
	}}
	out.addFlags(cmd, "json")
	addScanFlags(cmd, &options)
	return cmd
}
