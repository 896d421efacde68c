package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/agent/store"
	"zonebalance/cmd/simulate/internal/cli"
	"zonebalance/internal/accounts"
	"zonebalance/internal/database"
	"zonebalance/reports"
	"zonebalance/reports/terminal"
)

const aReviewer = "a reviewer's name"

func (a *app) reviewerCommand() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:   "reviewer",
		Short: "Add, list, renew and revoke reviewers",
		Long: `Add, list, renew and revoke reviewers.

A reviewer has a name, a team, roles and a token. The token signs them in to the
web inbox, and signs gates from the command line.`,
	})
	cmd.AddCommand(a.addReviewerCommand(), a.listReviewersCommand(), a.renewReviewerCommand(), a.revokeReviewerCommand())
	return cmd
}

func (a *app) addReviewerCommand() *cobra.Command {
	var reviewer accounts.Reviewer
	cmd := &cobra.Command{
		Use:     "add NAME",
		Short:   "Add a reviewer, and print their token once",
		Example: "  simulate reviewer add NAME --role operations --role finance --team north",
		Args:    takes(aReviewer),
		RunE: a.action(func(ctx context.Context, args []string) error {
			reviewer.Name = args[0]
			return a.addReviewer(ctx, reviewer)
		}),
	}
	cmd.Flags().StringSliceVar(&reviewer.Roles, "role", nil, "a `ROLE` to sign for, or "+accounts.Viewer+" to only look; may be repeated (default "+accounts.DefaultRole+")")
	cmd.Flags().Var(teamValue{&reviewer.Team}, "team", "`TEAM` whose runs they see (default "+strconv.Quote(agent.DefaultTeam)+")")
	return cmd
}

func (a *app) addReviewer(ctx context.Context, reviewer accounts.Reviewer) error {
	if a.flags.Changed("role") && len(reviewer.Roles) == 0 {
		return cli.Usagef("--role needs a role")
	}
	reviewer, err := reviewer.Normalize()
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, a.location())
	if err != nil {
		return err
	}
	return withAccounts(ctx, db, func(book *accounts.Accounts) error {
		token, err := book.Add(ctx, reviewer)
		if errors.Is(err, accounts.ErrExists) {
			return fmt.Errorf("%w\nIf it is the same person, give them a new token with:\n%s", err, a.storeLine("reviewer", "renew", reviewer.Name))
		}
		if err != nil {
			return err
		}
		return a.presentToken("Added", reviewer, token)
	})
}

// withAccounts does some work on a store's reviewers, and then closes it.
func withAccounts(ctx context.Context, db *store.Store, work func(*accounts.Accounts) error) error {
	defer closeStore(db)
	book, err := accounts.Open(ctx, db.Database())
	if err != nil {
		return err
	}
	return work(book)
}

func (a *app) renewReviewerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "renew NAME",
		Short: "Replace a reviewer's token, or let a revoked reviewer back in",
		Args:  takes(aReviewer),
		RunE: a.onReviewer(func(ctx context.Context, book *accounts.Accounts, reviewer accounts.Reviewer) error {
			token, err := book.Renew(ctx, reviewer.Name)
			if err != nil {
				return err
			}
			done := "Replaced the token of"
			if reviewer.Revoked {
				done, reviewer.Revoked = "Restored", false
			}
			return a.presentToken(done, reviewer, token)
		}),
	}
}

func (a *app) revokeReviewerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "revoke NAME",
		Short: "End a reviewer's token and browser sessions",
		Args:  takes(aReviewer),
		RunE: a.onReviewer(func(ctx context.Context, book *accounts.Accounts, reviewer accounts.Reviewer) error {
			if err := book.Revoke(ctx, reviewer.Name); err != nil {
				return err
			}
			reviewer.Revoked = true
			return a.present(reviewer, func(s *terminal.Printer) {
				s.PrintParagraph("Revoked " + reviewer.Name + ", whose token and sessions have ended.")
			})
		}),
	}
}

// onReviewer makes the work of a command whose argument names a reviewer.
func (a *app) onReviewer(work func(context.Context, *accounts.Accounts, accounts.Reviewer) error) func(*cobra.Command, []string) error {
	return a.action(func(ctx context.Context, args []string) error {
		db, err := a.openForReviewers(ctx, accounts.ErrNotFound)
		if err != nil {
			return err
		}
		return withAccounts(ctx, db, func(book *accounts.Accounts) error {
			reviewer, err := book.Find(ctx, args[0])
			if err != nil {
				return err
			}
			return work(ctx, book, reviewer)
		})
	})
}

// openForReviewers opens a store that should hold some. If there is none, the error wraps missing.
func (a *app) openForReviewers(ctx context.Context, missing error) (*store.Store, error) {
	db, err := store.OpenExisting(ctx, a.location())
	if errors.Is(err, graph.ErrNotFound) {
		return nil, fmt.Errorf("%w: there is no store at %s", missing, database.Redact(a.location()))
	}
	return db, err
}

// grant is a reviewer with the token that was just made for them.
type grant struct {
	accounts.Reviewer
	Token string `json:"token"`
}

func (a *app) presentToken(done string, r accounts.Reviewer, token string) error {
	return a.present(grant{r, token}, func(s *terminal.Printer) {
		s.PrintParagraph(fmt.Sprintf("%s %s (%s), of team %s.", done, r.Name, strings.Join(r.Roles, ", "), r.Team))
		s.Commands("Their token is shown only this once:", reports.Command{Purpose: "It signs in to the web inbox, and works as " + cli.TokenEnv, Line: token})
	})
}

// roster is the JSON of a list of reviewers.
type roster struct {
	Reviewers []accounts.Reviewer `json:"reviewers"`
}

func (a *app) listReviewersCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the reviewers, by team",
		Args:  atMost(0),
		RunE: a.action(func(ctx context.Context, _ []string) error {
			reviewers, err := a.listed(ctx, func(db *store.Store) ([]accounts.Reviewer, error) {
				book, err := accounts.Open(ctx, db.Database())
				if err != nil {
					return nil, err
				}
				return book.List(ctx)
			})
			if err != nil {
				return err
			}
			return a.present(roster{reviewers}, func(s *terminal.Printer) { drawReviewers(s, reviewers) })
		}),
	}
}

func drawReviewers(s *terminal.Printer, reviewers []accounts.Reviewer) {
	if len(reviewers) == 0 {
		s.PrintParagraph("There are no reviewers.")
		return
	}
	var rows [][]string
	for _, r := range reviewers {
		status := "active"
		if r.Revoked {
			status = "revoked"
		}
		rows = append(rows, []string{r.Name, r.Team, strings.Join(r.Roles, ", "), r.Added.Local().Format("2006-01-02"), status})
	}
	s.Table([]string{"Name", "Team", "Roles", "Added", "Status"}, rows)
}
