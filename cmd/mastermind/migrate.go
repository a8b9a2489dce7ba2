package main

import (
	"context"
	"fmt"
)

type migrateCmd struct {
	databaseFlags
}

func (c *migrateCmd) Run(ctx context.Context, out *console) error {
	_, closeAll, err := c.open(ctx, out.Logger)
	if err != nil {
		return err
	}
	defer closeAll()
	fmt.Fprintln(out.Stdout, "The database is up to date.")
	return nil
}
