-- What Pandoc's Typst needs before it prints well: formulas, and page breaks before listings.

if not quarto.doc.is_format("typst") then return {} end

local longest_unbroken = 34 -- characters of a formula's spoken form

-- A Japanese line that ends early is filled by spreading its characters apart, which is worse than a broken formula.
local function read_language(meta)
  if pandoc.utils.stringify(meta.lang or ""):match("^ja") then longest_unbroken = 22 end
end

-- PDF/UA wants alternative text on every formula. Its TeX, without the typesetting commands, says what it is.
local function spoken(tex)
  for _, command in ipairs({ "left", "right", "qquad", "quad", "mathrm", "operatorname", "text", "bigl", "bigr" }) do
    tex = tex:gsub("\\" .. command .. "%f[%A]", " ")
  end
  tex = tex:gsub("\\begin%b{}", ""):gsub("\\end%b{}", ""):gsub("\\[,;! ]", " "):gsub("\\\\", ";")
  tex = tex:gsub("\\[td]?frac(%b{})(%b{})", "%1/%2"):gsub("{", "("):gsub("}", ")")
  return (tex:gsub('[\\&"%s]+', " "):gsub("^ ", ""):gsub(" $", ""))
end

-- Pandoc puts a space between all symbols, and Typst prints those beside a bar or a word.
local function respaced(element)
  if not (element.text:find("|") or element.text:find("\\operatorname") or element.text:find("\\text")) then
    return element
  end
  local code = pandoc.write(pandoc.Pandoc(pandoc.Plain({ element })), "typst", { wrap_text = "none" }):gsub("%s+$", "")
  for name in element.text:gmatch("\\operatorname{(%a+)}") do
    code = code:gsub('"' .. name .. '"', "op(%0)")
  end
  code = code:gsub('upright%(" ?([^"]-) ?"%)', 'upright("%1")'):gsub("\\|", 'class("normal", bar.v)')
  return pandoc.RawInline("typst", code)
end

local function formula(element)
  local alt = spoken(element.text)
  local unbroken = element.mathtype == "InlineMath" and #alt <= longest_unbroken and alt:find("[=<>+,-]")
  local opening = ('#%s[#set math.equation(alt: "%s");'):format(unbroken and "box" or "", alt)
  return { pandoc.RawInline("typst", opening), respaced(element), pandoc.RawInline("typst", "];") }
end

local function introductions_stay_with_listings(blocks)
  for index = #blocks - 1, 1, -1 do
    if blocks[index].t == "Para" and blocks[index + 1].t == "CodeBlock" then
      blocks:insert(index + 1, pandoc.RawBlock("typst", "]"))
      blocks:insert(index, pandoc.RawBlock("typst", "#block(sticky: true)["))
    end
  end
  return blocks
end

return { { Meta = read_language }, { Math = formula, Blocks = introductions_stay_with_listings } }
