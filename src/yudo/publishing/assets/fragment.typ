$numbering.typ()$
$definitions.typ()$
#import "style.typ": *
$for(header-includes)$
$header-includes$
$endfor$
#show: page-rules

$body$
