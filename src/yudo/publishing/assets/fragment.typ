$numbering.typ()$
$definitions.typ()$
#import "style.typ": *
$for(header-includes)$
$header-includes$
$endfor$
#show: page-rules

$if(title)$
#heading(level: 1)[$title$]
$endif$
$body$
