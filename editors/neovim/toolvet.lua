-- For Neovim 0.11 and later: save this as lsp/toolvet.lua in your configuration
-- folder, and call vim.lsp.enable("toolvet").
return {
  cmd = { "toolvet", "lsp" },
  filetypes = { "python", "typescript", "typescriptreact", "javascript", "javascriptreact", "go", "gomod", "json", "toml" },
  root_markers = { "toolvet.toml", ".git", "pyproject.toml", "package.json", "go.mod" },
}
