package project

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"toolvet/extract/model"
)

// maxYAMLNodes bounds a document once its aliases are expanded.
const maxYAMLNodes = 500_000

// ParseYAML reads a YAML file as JSON, and keeps the place where each part starts.
func ParseYAML(file *model.File) (*model.JSON, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(file.Text), &root); err != nil {
		return nil, err
	}
	reader := yamlReader{file: file}
	value := reader.value(&root, 0)
	if reader.nodes > maxYAMLNodes {
		return nil, errors.New("it is too large, or holds itself")
	}
	return value, nil
}

type yamlReader struct {
	file  *model.File
	nodes int
}

func (r *yamlReader) span(node *yaml.Node) model.Span {
	line := r.file.LineSpan(node.Line)
	line.Start = min(line.Start+int32(max(node.Column-1, 0)), line.End)
	return line
}

func (r *yamlReader) value(node *yaml.Node, depth int) *model.JSON {
	if r.nodes++; depth > MaxJSONDepth {
		r.nodes += maxYAMLNodes
	}
	value := &model.JSON{Kind: model.NullKind, Span: r.span(node)}
	switch {
	case r.nodes > maxYAMLNodes:
	case node.Kind == yaml.DocumentNode:
		return r.value(node.Content[0], depth)
	case node.Kind == yaml.AliasNode:
		return r.value(node.Alias, depth+1)
	case node.Kind == yaml.SequenceNode:
		value.Kind = model.ArrayKind
		for _, item := range node.Content {
			value.Items = append(value.Items, r.value(item, depth+1))
		}
	case node.Kind == yaml.MappingNode:
		value.Kind, value.Members = model.ObjectKind, r.members(node, depth)
	case node.Kind != yaml.ScalarNode || node.ShortTag() == "!!null":
	case node.ShortTag() == "!!bool":
		value.Kind, value.Bool = model.BoolKind, strings.EqualFold(node.Value, "true")
	case (node.ShortTag() == "!!int" || node.ShortTag() == "!!float") && node.Decode(&value.Number) == nil:
		value.Kind = model.NumberKind
	default:
		value.Kind, value.Text = model.StringKind, model.Text{Value: node.Value, Span: value.Span}
	}
	return value
}

// members lets a mapping's own keys win over those that it merges.
func (r *yamlReader) members(node *yaml.Node, depth int) []model.Member {
	var members, merged []model.Member
	seen := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], r.value(node.Content[i+1], depth+1)
		if key.ShortTag() != "!!merge" {
			members, seen[key.Value] = append(members, model.Member{Key: key.Value, Span: r.span(key), Value: value}), true
			continue
		}
		for _, source := range append(value.Items, value) {
			merged = append(merged, source.Members...)
		}
	}
	for _, member := range merged {
		if !seen[member.Key] {
			members, seen[member.Key] = append(members, member), true
		}
	}
	return members
}
