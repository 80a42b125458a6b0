package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/console"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitNotDone     = 3
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// An exitStatus is an error that the user has already been told about.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef returns an error that exits with status 2.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// fail reports err and returns the exit status. Under --json it sees to it that there is a JSON value.
func (a *app) fail(ctx context.Context, cmd *cobra.Command, err error) int {
	if status, told := errors.AsType[exitStatus](err); told {
		return int(status)
	}
	if closed := a.stdout.closed; closed != nil && err.Error() == closed.Error() {
		return exitClosedPipe // as after head: nothing else went wrong, so there is nothing to say
	}
	status, message := exitFailed, strings.TrimSpace(err.Error())
	_, misused := errors.AsType[usageError](err)
	switch {
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		status, message = exitInterrupted, "interrupted"
	case misused || errors.Is(err, config.ErrUsage) || !cmd.HasParent(): // the root fails only on an unknown command
		status = exitUsage
	}
	fmt.Fprintln(a.stderr, "restgpt:", console.Clean(message))
	if status == exitUsage {
		fmt.Fprintf(a.stderr, "See '%s --help'.\n", cmd.CommandPath())
	}
	if a.json && !a.stdout.used {
		_ = a.printJSON(newRun("", trace.Failed, message)) // already failing
	}
	return status
}

// asksForJSON finds --json even on a command line that could not be parsed.
func asksForJSON(args []string) bool {
	for _, arg := range args {
		switch arg {
		case "--":
			return false
		case "--json", "--json=true":
			return true
		}
	}
	return false
}

// markUsageErrors makes cobra's own complaints, about flags, arguments and subcommands, exit with status 2.
func (a *app) markUsageErrors(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	if cmd.HasParent() && cmd.HasSubCommands() && !cmd.Runnable() {
		cmd.Args = cobra.NoArgs
		cmd.RunE = a.noCommand
	}
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(check(cmd, args), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return usageError{err}
			}
			return nil
		}
	}
	for _, sub := range cmd.Commands() {
		a.markUsageErrors(sub)
	}
}

// noCommand helps a person who named no subcommand. A script that asked for JSON has made a mistake.
func (a *app) noCommand(cmd *cobra.Command, _ []string) error {
	if a.json {
		return usagef("%s needs a command", cmd.CommandPath())
	}
	return cmd.Help()
}

// oneArg accepts exactly one argument, and otherwise says what it should be.
func oneArg(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one argument, %s, but got %d", cmd.Name(), what, len(args))
		}
		return nil
	}
}
