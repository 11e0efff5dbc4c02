// The look of the PDFs. style.css is the look of the web site.

#let course = json("course.json")
#let labels = course.labels
#let accent = rgb("#005a8f")
#let warm = rgb("#a34400")
#let quiet = luma(85)
#let japanese = regex("[\u{3000}-\u{9fff}\u{ff00}-\u{ffef}]+")
#let chapter-number = state("chapter-number", none)

// 3.2 in a numbered chapter, and 2 elsewhere.
#let in-chapter(count) = {
  let chapter = chapter-number.get()
  if chapter == none [#count] else [#chapter.#count]
}
#let equation-numbering = count => [(#in-chapter(count))]

// The Japanese font has one weight, so its bold is drawn with an outline.
#let bold-japanese(body) = {
  show japanese: it => context text(stroke: 0.028em + text.fill, it)
  body
}

#let running-head() = context {
  let page = here().page()
  let titles = query(heading.where(level: 1, outlined: true)).filter(title => title.location().page() <= page)
  set text(size: 8.5pt, fill: quiet)
  let edition = if course.edition == "instructor" [ · #text(fill: warm, labels.instructor_edition)]
  let right-side = if titles.len() == 0 { none } else if titles.last().location().page() == page { course.author } else {
    let number = chapter-number.at(titles.last().location())
    [#if number != none [#number#h(0.6em)]#titles.last().body]
  }
  grid(columns: (auto, 1fr), gutter: 2em, align: (left + bottom, right + bottom), [#course.title#edition], right-side)
}

#let base(body) = {
  set page(
    paper: if course.paper == "letter" { "us-letter" } else { "a4" },
    margin: (x: 25mm, top: 26mm, bottom: 24mm),
    header: running-head(),
    footer-descent: 52%,
    footer: context align(center, text(size: 9pt, fill: quiet, counter(page).display())),
  )
  let (lang, ..region) = course.language.split("-")
  let is-japanese = lang == "ja"
  set text(font: ("Libertinus Serif", "IPAexGothic", "New Computer Modern Math"), size: 11pt, lang: lang)
  // Japanese characters fill their square, and at one size would dwarf the Latin letters and the formulas.
  show japanese: set text(size: 0.9em)
  set par(justify: true, leading: 0.62em, spacing: 1.05em)
  set par(leading: 0.8em, spacing: 1.3em) if is-japanese
  show math.equation: set text(font: ("New Computer Modern Math", "IPAexGothic"))
  set math.equation(alt: labels.equation)
  show raw: set text(font: ("DejaVu Sans Mono", "IPAexGothic"))
  show link: set text(fill: accent)
  show strong: bold-japanese
  // "Equation 2.4", as on the site, although the number beside the formula has brackets.
  show ref: it => {
    let target = it.element
    if target == none or target.func() != math.equation { return it }
    let place = target.location()
    let number = (chapter-number.at(place), counter(math.equation).at(place).first()).filter(part => part != none)
    let word = if it.supplement == auto { labels.equation } else { it.supplement }
    link(place, text(fill: black)[#word~#number.map(str).join(".")])
  }

  show heading: bold-japanese
  show heading: set par(justify: false)
  show heading: set text(hyphenate: false)
  show heading.where(level: 1): set text(size: 22pt)
  show heading.where(level: 1): set block(below: 16pt)
  show heading.where(level: 2): set text(size: 13.5pt)
  show heading.where(level: 2): set block(above: 20pt, below: if is-japanese { 13pt } else { 10pt })
  show heading.where(level: 3): set block(above: 17pt, below: if is-japanese { 11pt } else { 9pt })

  set figure(numbering: in-chapter, gap: 8pt)
  let around-figures = if is-japanese { 18pt } else { 14pt }
  show figure: set block(above: around-figures, below: around-figures)
  show figure.caption: it => block(width: 100%, inset: (x: 4mm), sticky: it.position == top, {
    set text(size: 0.88em)
    align(center, box(align(left)[#strong[#it.supplement #context it.counter.display(it.numbering)]#h(0.7em)#it.body]))
  })
  set table(inset: (x: 6pt, y: if is-japanese { 4.4pt } else { 3.6pt }), stroke: (_, y) => (top: if y == 0 { 0.9pt } else { 0pt }, bottom: 0.9pt))
  set table.hline(stroke: 0.5pt)
  show table: set text(size: 0.9em, hyphenate: false)
  show table: set par(justify: false, leading: 0.5em)
  // A long table may run over the page; a short one stays whole.
  show figure.where(kind: "quarto-float-tbl"): set block(breakable: true)
  show figure.where(kind: "quarto-float-tbl"): it => context {
    block(above: around-figures, below: around-figures, breakable: measure(it.body, width: 160mm).height > 90mm, it)
  }
  set list(indent: 0.3em, spacing: 0.85em)
  set enum(indent: 0.3em, spacing: 0.85em)
  body
}

// These must come after Quarto's own rules in each page's file.
#let page-rules(body) = {
  show raw.where(block: true): set block(fill: luma(245), inset: 8pt, radius: 2pt)
  show raw.where(block: true): set text(size: 8.6pt)
  show raw.where(block: true): set par(justify: false, leading: 0.55em)
  show raw.where(block: true): it => block(fill: none, inset: 0pt, breakable: it.lines.len() > 24, it)
  body
}

#let chapter(number, body) = {
  pagebreak(weak: true)
  chapter-number.update(number)
  counter(heading).update(if number == none { 0 } else { number - 1 })
  for kind in ("quarto-float-fig", "quarto-float-tbl") { counter(figure.where(kind: kind)).update(0) }
  counter(math.equation).update(0)
  counter(footnote).update(0)
  set heading(numbering: if number != none { "1.1" })
  body
}

#let handout(title: "", body) = {
  set document(title: title, author: if course.author == "" { () } else { course.author }, date: none)
  base(body)
}

#let book(body) = handout(title: course.title, {
  page(header: none, footer: none, {
    v(28%)
    set par(justify: false)
    text(size: 28pt, hyphenate: false, strong(course.title))
    line(length: 100%, stroke: 1.5pt + accent)
    text(size: 14pt, course.author)
    if course.edition == "instructor" { par(text(size: 14pt, fill: warm, labels.instructor_edition)) }
  })
  {
    set text(size: 0.92em)
    set par(leading: 0.5em)
    show outline.entry.where(level: 1): set block(above: 1.1em, sticky: true)
    show outline.entry.where(level: 1): set text(weight: "bold")
    show outline.entry.where(level: 1): bold-japanese
    outline(title: labels.contents, depth: 2)
  }
  body
})

#let boxed(kind, title, body) = {
  let colour = if kind == "solution" { warm } else { accent }
  let titled = {
    if title != [] { block(sticky: true, below: 0.75em, text(fill: colour, strong(title))) }
    body
  }
  if kind == "exercise" {
    block(above: 1.5em, width: 100%, titled)
  } else if kind == "colophon" {
    set par(justify: false, leading: 0.5em)
    // It hangs into the margin of a full page, so that it never gets a page to itself.
    place(dy: 1.2em, block(width: 100%, stroke: (top: 0.4pt + quiet), inset: (top: 5pt), text(size: 7.5pt, fill: quiet, body)))
  } else if kind == "cell-output" {
    show raw.where(block: true): set block(fill: none, inset: 0pt)
    block(above: 0.7em, stroke: (left: 2pt + luma(190)), inset: (x: 8pt, y: 3pt), body)
  } else if kind == "notice" {
    block(width: 100%, stroke: (paint: quiet, dash: "dashed", thickness: 0.6pt), inset: 9pt, text(fill: quiet, body))
  } else {
    let fill = colour.lighten(94%)
    block(width: 100%, fill: fill, stroke: (left: 2.5pt + colour), inset: 9pt, breakable: kind == "solution", titled)
  }
}
