-- The course's own blocks (goals, exercises, solutions, conditions, explorers), links between pages,
-- and Japanese line breaks.

local labels, page, chapter, house_style, solutions_allowed
local exercises = 0
local typst = quarto.doc.is_format("typst")

local function is_solution(element)
  for _, class in ipairs(element.classes) do
    if class:lower():match("^solutions?$") then return true end
  end
  return element.identifier:match("^sol%-") ~= nil
end

-- Solutions are removed before Quarto runs. One that was marked in some other way must stop the build.
local function refuse_solution(element)
  if is_solution(element) and not solutions_allowed then
    io.stderr:write("yudo: " .. page .. ": a solution is marked in a way that cannot be removed. "
      .. "Put it between a line ::: {.solution} and a line :::, with a blank line above.\n")
    os.exit(1)
  end
end

local function boxed(kind, title, content, identifier)
  if typst and house_style then
    local heading = title and pandoc.write(pandoc.Pandoc(pandoc.Plain(title)), "typst") or ""
    local blocks = pandoc.Blocks({ pandoc.RawBlock("typst", ('#boxed("%s", [%s])['):format(kind, heading:gsub("%s+$", ""))) })
    return blocks .. content .. { pandoc.RawBlock("typst", "]") }
  end
  if title then content:insert(1, pandoc.Div(pandoc.Plain(pandoc.Strong(title)), { class = "box-title" })) end
  return pandoc.Div(content, { id = identifier, class = kind == "colophon" and kind or "box box-" .. kind })
end

local function condition(div)
  if not (div.classes:includes("when") or div.classes:includes("premise")) then return end
  if div.attributes.holds == "True" then return div.content end
  if div.classes:includes("when") then return {} end
  return pandoc.Div(pandoc.Para(labels.premise_gone), { class = "notice" })
end

-- The build names a file of values for each explorer that can be shown. The site's script then reveals the box.
local function explorer(div)
  if typst or not div.attributes.values then return {} end
  local script = pandoc.RawBlock("html", ('<script defer src="%s"></script>'):format(div.attributes.values))
  local attributes = { id = div.identifier, class = "box box-explorer", hidden = "", ["data-explorer"] = div.attributes.name }
  return pandoc.Div(div.content .. { script }, attributes)
end

local function block(div)
  refuse_solution(div)
  if div.classes:includes("explorer") then return explorer(div) end
  if div.classes:includes("exercise") then
    exercises = exercises + 1
    local number = (chapter and chapter .. "." or "") .. exercises
    return boxed("exercise", labels.exercise .. { pandoc.Space(), pandoc.Str(number) }, div.content, "exercise-" .. exercises)
  elseif is_solution(div) and not div.classes:includes("cell") then
    return boxed("solution", labels.solution, div.content, "")
  end
  for _, kind in ipairs({ "goals", "key", "notice", "colophon", "cell-output" }) do
    if div.classes:includes(kind) and (kind ~= "cell-output" or (typst and #div.classes == 1)) then
      return boxed(kind, labels[kind], div.content, div.identifier)
    end
  end
end

-- [words](other.qmd) becomes a link on the site if that page is in the course, and plain words on paper.
local function link(element)
  local name, anchor = element.target:match("^([^:]*)%.qmd(.*)$")
  if not name then return end
  if typst then return element.content end
  return pandoc.Link(element.content, name .. ".html" .. anchor, "", { class = "page-link" })
end

-- Numbers come from Python as text. In a formula, 10⁻⁷ and 1,000 need TeX's spelling.
local superscripts = { ["⁻"] = "-", ["⁰"] = "0", ["¹"] = "1", ["²"] = "2", ["³"] = "3", ["⁴"] = "4",
  ["⁵"] = "5", ["⁶"] = "6", ["⁷"] = "7", ["⁸"] = "8", ["⁹"] = "9" }
local function maths(element)
  local text = element.text:gsub(utf8.charpattern, function(c) return superscripts[c] and "\1" .. superscripts[c] .. "\2" end)
  element.text = text:gsub("\2\1", ""):gsub("\1", "^{"):gsub("\2", "}"):gsub("−", "-"):gsub("\u{a0}", " ")
  return element
end

local function character(inline, position)
  local text = pandoc.utils.stringify(inline)
  return text == "" and " " or utf8.char(utf8.codepoint(text, utf8.offset(text, position)))
end

local function is_wide(char)
  local code = utf8.codepoint(char)
  return (code >= 0x3000 and code <= 0x9FFF) or (code >= 0xFF00 and code <= 0xFFEF)
end

local function is_wide_punctuation(char)
  return ("、。，．：（）「」"):find(char, 1, true)
end

-- Japanese has no spaces between words, so a line break in the source is none either.
-- Its punctuation has room built in, so a value that ends in a bracket needs no space after it.
local function without_stray_spaces(inlines)
  for index = #inlines - 1, 2, -1 do
    local takes_no_space = ({ SoftBreak = is_wide, Space = is_wide_punctuation })[inlines[index].t]
    if takes_no_space and (takes_no_space(character(inlines[index - 1], -1)) or takes_no_space(character(inlines[index + 1], 1))) then
      inlines:remove(index)
    end
  end
  return inlines
end

return {
  { Meta = function(meta)
    labels, house_style, solutions_allowed = meta["yudo-labels"], meta["yudo-house-style"], meta["yudo-solutions"]
    page = pandoc.utils.stringify(meta["yudo-page"] or "")
    chapter = meta["yudo-chapter"] and pandoc.utils.stringify(meta["yudo-chapter"])
  end },
  { Div = condition },
  { Div = block, Span = refuse_solution, Header = refuse_solution, CodeBlock = refuse_solution,
    Link = link, Math = maths, Inlines = without_stray_spaces },
}
