package llm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
)

const (
	// contextTokens is the same for every call, since a change reloads the model.
	contextTokens = 8192
	maxReplyBytes = 16 << 10
)

// errEmptyResponse is a success status with no body, which the library does not report.
var errEmptyResponse = errors.New("the server sent an empty response")

// prompt is the input of one call.
type prompt struct {
	// prefix is the system message and the examples. It is constant for each step,
	// so that the server's prefix cache covers it.
	prefix []api.Message
	// input is the last message, and the only one that may contain users' text.
	input string
	// schema is nil if the reply is prose.
	schema         []byte
	maxReplyTokens int
}

// example is an input with its expected reply.
type example struct{ input, reply string }

// listExampleZones returns the names of the zones in the examples of both steps.
func listExampleZones() []string { return []string{"Pier", "Uptown", "Market"} }

// buildPrefix returns a system message followed by one exchange for each example.
func buildPrefix(instructions string, examples []example) []api.Message {
	messages := []api.Message{{Role: "system", Content: instructions}}
	for _, e := range examples {
		messages = append(messages, api.Message{Role: "user", Content: e.input}, api.Message{Role: "assistant", Content: e.reply})
	}
	return messages
}

// query returns the model's reply to p, which decode must accept. With an error, it
// returns the text that was received, if any.
func (c *Client) query(caller context.Context, p prompt, decode func(reply string) error) (string, error) {
	disabledErr := c.disabledErr.Load()
	if disabledErr != nil {
		return "", *disabledErr
	}
	ctx, cancel := context.WithTimeout(caller, c.config.Timeout)
	defer cancel()
	var response *api.ChatResponse
	err := c.verifyModel(ctx)
	if err == nil {
		response, err = callWithRetry(ctx, isTransient, func() (*api.ChatResponse, error) { return c.sendChat(ctx, c.buildRequest(p)) })
	}
	switch {
	case caller.Err() != nil:
		return "", caller.Err()
	case err != nil:
		return "", c.handleCallError(err)
	}
	reply, err := extractReply(response)
	if err == nil && decode != nil {
		err = decode(reply)
	}
	if err != nil {
		return reply, c.recordFailure(err)
	}
	c.failureCount.Store(0)
	return reply, nil
}

func (c *Client) buildRequest(p prompt) *api.ChatRequest {
	return &api.ChatRequest{
		Model:    c.config.Model,
		Messages: slices.Concat(p.prefix, []api.Message{{Role: "user", Content: p.input}}),
		Format:   p.schema,
		Think:    &api.ThinkValue{Value: false},
		// Without these, the server silently truncates what exceeds the context.
		Truncate: new(false),
		Shift:    new(false),
		Stream:   new(false),
		// repeat_penalty is 1 (off) because a quote repeats the input.
		Options: map[string]any{"temperature": 0, "seed": 1, "num_ctx": contextTokens, "num_predict": p.maxReplyTokens, "repeat_penalty": 1},
	}
}

func (c *Client) sendChat(ctx context.Context, request *api.ChatRequest) (response *api.ChatResponse, err error) {
	err = c.api.Chat(ctx, request, func(r api.ChatResponse) error {
		switch {
		case r.RemoteHost != "" && !c.config.AllowRemote:
			return errRemote
		case response != nil:
			return errors.New("the server sent its reply in pieces")
		}
		response = &r
		return nil
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil && response == nil:
		return nil, errEmptyResponse
	}
	return response, err
}

// extractReply returns the text of response, and an error unless it is complete and not empty.
func extractReply(response *api.ChatResponse) (string, error) {
	if len(response.Message.Content) > maxReplyBytes {
		return "", fmt.Errorf("the model's reply is longer than the limit of %d bytes", maxReplyBytes)
	}
	text := unwrapReply(response.Message.Content)
	switch {
	case !response.Done:
		return text, errors.New("the model did not finish its reply")
	case response.DoneReason != "stop":
		return text, fmt.Errorf("the model's reply was cut short (%.20q)", response.DoneReason)
	case text == "":
		return "", errors.New("the model's reply is empty")
	}
	return text, nil
}

// unwrapReply removes a leading <think> block from text, and a code fence that encloses the rest.
func unwrapReply(text string) string {
	const fence = "```"
	text = strings.TrimSpace(text)
	_, afterThinking, hasEndTag := strings.Cut(text, "</think>")
	if hasEndTag && strings.HasPrefix(text, "<think>") {
		text = strings.TrimSpace(afterThinking)
	}
	firstLine, rest, _ := strings.Cut(text, "\n")
	body, hasClosingFence := strings.CutSuffix(rest, fence)
	if hasClosingFence && strings.HasPrefix(firstLine, fence) && !strings.ContainsAny(strings.TrimSpace(firstLine), " {") {
		return strings.TrimSpace(body)
	}
	return text
}
