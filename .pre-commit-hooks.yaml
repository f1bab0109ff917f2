- id: toolvet
  name: toolvet
  description: Grade the MCP servers in the repository from their source
  entry: toolvet check
  language: golang
  # A tool is put together from many files, so the whole project is read.
  pass_filenames: false
  types_or: [python, ts, tsx, javascript, jsx, go, go-mod, json, toml, markdown]
  minimum_pre_commit_version: "3.0.0"
