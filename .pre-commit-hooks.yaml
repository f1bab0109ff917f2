- id: toolvet
  name: toolvet
  description: Grade the MCP servers in the repository from their source
  entry: toolvet check
  language: golang
  # A tool is put together from many files, so the whole project is read.
  pass_filenames: false
  files: '\.(py|[cm]?[jt]sx?|go|mod|json|toml|txt|lock|ya?ml|md)$'
  minimum_pre_commit_version: "3.0.0"
