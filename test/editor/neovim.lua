-- Drives the server from headless Neovim, set up exactly as docs/editors.md says.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition), 'timed out waiting for ' .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

--- Waits for a window to show the text, then leaves only the source on the screen.
local function expect_window(source, text)
  wait_for('a window with ' .. text, function()
    return vim.iter(vim.api.nvim_list_wins()):any(function(window)
      return text_of(vim.api.nvim_win_get_buf(window)):find(text, 1, true) ~= nil
    end)
  end)
  vim.cmd('silent only')
  vim.api.nvim_set_current_buf(source)
end

local function apply_code_action(kind, title)
  local function filter(action)
    return not title or action.title == title
  end
  vim.lsp.buf.code_action({ context = { only = { kind } }, filter = filter, apply = true })
end

local manual = table.concat(vim.fn.readfile('docs/editors.md'), '\n')
assert(load(manual:match('```lua\n(.-)```')))()
vim.lsp.config('mlir_llvm', { cmd = { vim.env.MLIR_LLVM_LSP, '--stdio', '--disable=asm-unchecked' } })

-- The file is never written: everything below works on unsaved text.
vim.cmd.edit(vim.fn.tempname() .. '.mlir')
local source = vim.api.nvim_get_current_buf()
vim.api.nvim_buf_set_lines(source, 0, -1, true, {
  'llvm.func @square(%x: i32) -> i32 {',
  '  %square = llvm.mul %x, %x : i32',
  '  llvm.return %square : i32',
  '}',
  -- Bytes, characters and UTF-16 units each give the mistake another column.
  'llvm.func @"größe🙂"() -> i32 { %0 = llvm.inline_asm "movl $42, $0", "=r" : () -> i32',
  '  llvm.return %0 : i32',
  '}',
})

wait_for('a diagnostic', function()
  return #vim.diagnostic.get(source) > 0
end)
local diagnostics = vim.diagnostic.get(source)
assert(#diagnostics == 1 and diagnostics[1].code == 'asm-operand-ref', vim.inspect(diagnostics))
local line, column = diagnostics[1].lnum + 1, diagnostics[1].col
assert(vim.startswith(vim.fn.getline(line):sub(column + 1), '$42'), 'wrong column ' .. column)

vim.api.nvim_win_set_cursor(0, { line, column })
apply_code_action('quickfix')
wait_for('the quick fix', function()
  return text_of(source):find('movl $$42, $0', 1, true) and #vim.diagnostic.get(source) == 0
end)

vim.api.nvim_win_set_cursor(0, { 2, 14 })
vim.lsp.buf.hover()
expect_window(source, 'mul i32 %0, %0')

vim.cmd('LlvmIr')
expect_window(source, 'ret i32 %2')

vim.cmd('LlvmIr asm')
expect_window(source, 'imull')

-- The code action runs the server's translate command, which has the editor open the result.
apply_code_action('source', 'Show LLVM IR')
expect_window(source, 'ret i32 %2')

local function expect_hint(label)
  wait_for('the hint ' .. label, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = source })):any(function(each)
      return each.inlay_hint.label == label
    end)
  end)
end

vim.lsp.inlay_hint.enable()
apply_code_action('source', 'Run @square')
expect_hint('%square = 9')
vim.api.nvim_buf_set_lines(source, 1, 2, true, { '  %square = llvm.add %x, %x : i32' })
expect_hint('%square = 6')

print('Neovim: a diagnostic, its quick fix, a hover, :LlvmIr, the translate command and a run all work\n')
