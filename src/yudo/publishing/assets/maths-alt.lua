-- PDF/UA wants alternative text on every formula. Its TeX, without the typesetting commands, says what it is.

local function spoken(tex)
  for _, command in ipairs({ "left", "right", "qquad", "quad", "mathrm", "operatorname", "text", "bigl", "bigr" }) do
    tex = tex:gsub("\\" .. command .. "%f[%A]", " ")
  end
  tex = tex:gsub("\\begin%b{}", ""):gsub("\\end%b{}", ""):gsub("\\[,;! ]", " "):gsub("\\\\", ";")
  tex = tex:gsub("\\[td]?frac(%b{})(%b{})", "%1/%2"):gsub("{", "("):gsub("}", ")")
  return (tex:gsub('[\\&"%s]+', " "):gsub("^ ", ""):gsub(" $", ""))
end

function Math(element)
  if not quarto.doc.is_format("typst") then return end
  local opening = ('#[#set math.equation(alt: "%s");'):format(spoken(element.text))
  return { pandoc.RawInline("typst", opening), element, pandoc.RawInline("typst", "];") }
end
