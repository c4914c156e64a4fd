"""Claims in English."""

from workbench.evidence.claims.language import Language

_WELL = r"(?:successfully|cleanly|fine|clean|ok|without|with (?:no|0|zero)|again|now)\b"
_BUILDS = (
    r"(?:\b(?:it|everything|all|both|each|one|projects?|code|apps?|crates?|packages?|images?|site|now|still|and)|§)"
)
"""What may stand before a bare "builds". Anything else may make it a noun, as in "nightly builds"."""
_FAULTS = r"(?:error|warning|issue|problem|fail|regression|violation|complaint|finding|offense|skip)"
_ADJECTIVE = r"(?<!the )(?<!already )(?<!last )(?<!newly )"

ENGLISH = Language(
    breaks=r"(?<=^committed):|;| [-–—] |—|,? \b(?:but|though|although|however|except|while|whereas|because|since|so"
    r"|which)\b(?! far)",
    joints=rf",(?! (?:0|no) (?:\w+ ){{0,2}}{_FAULTS})|\b(?:and(?! passing)|then|plus)\b|&| \+ ",
    stems={
        "tests": "test spec suite e2e",
        "build": "buil compil bundle cargo",
        "lint": "lint static",
        "typecheck": "typ",
        "install": "install dep package",
        "commit": "commit checked amended squashed merged done landed shipped",
        "push": "push origin remote upstream github gitlab",
        "checks": "checks verification validation ci gate jobs",
        "deploy": "deploy live prod staging roll",
    },
    nouns={
        "tests": r"(?!(?<=just )tests|^tests (?:that|whether|the|an?)\b(?!.*\bpass))"
        r"\b(?:tests?(?!-[a-z])|(?<!the )spec(?=\W* (?:is |now )*(?:pass|green))|specs|(?<!lint )suites?|e2e|testing)\b"
        r"(?! (?:file(?!s? pass)|data|helper|fixture|plan|user|account"
        r"|server|name|note|update\b))",
        "build": r"\b(?:builds?|compilation|cargo check)\b(?! (?:script|config|step|flag|cache|arg|folder|dir"
        r"|artifact))",
        "lint": r"\blint(?:er|ers|ing|s)?\b(?! (?:rule|config))|\bstatic analysis\b",
        "typecheck": r"\btype[- ]?check(?:s|ing|er)?\b|\btype errors\b|\btypescript(?=:? (?:is )?(?:pass|clean))"
        r"|\btypes\b(?= (?:check|are|pass|ok|clean)|:|\W*$)",
        "install": r"(?<!\d )\binstall(?:ation)?\b(?! (?:script|doc|guide|step|test))",
        "commit": r"\bcommit\b(?! (?:message|hook))",
        "push": r"\bpush\b(?! notif)",
        "checks": r"(?:^|: )\W*(?:(?:all|the|both|local|ci|release|quality|remaining|final|full|automated|verification"
        r"|three|four|five|frontend|backend|required|static|other|(?<=all )\w+|p(?:re|ost)-merge|[\d/]+) )*"
        r"(?:checks|jobs|verifications?|validation|(?:github )?ci|(?:(?<=quality )gate|gates))"
        r"(?=(?::| \|)? (?:all |are |is |were |now |still |have |already |fully )*(?:(?<!tion )pass|passe|green|clean"
        r"|succe))",
        "deploy": r"\bdeploy(?:ments?)?\b(?! (?:script|config|doc))",
    },
    deeds={
        "tests": r"\b(?:fully|successfully|re-?) ?tested\b|^(?:i |i've |i have )?tested(?: it| this| everything)?\W*$",
        "build": r"\b(?:rebuilt|recompiled)\b(?! (?:the )?(?:index|cache|tree|query|ui|form|script))"
        r"|(?<!-)\b(?:built|compiled)(?: it| this| everything| every \w+| all \w+| twice)? *(?:✓|[^\w)§]*$)"
        rf"|{_BUILDS} builds *(?:✓|for \w+$|[^\w)§]*$)|\bbuilds *✓|\b(?:compile|compiling|building) clean\w*"
        r"|^clean compile:"
        r"|(?<!ly )\bcompiles\b(?! (?!(?:it|on|in|for|under|with(?:out)?|against|as|here|too|\w+ly)\b)[a-z§])|"
        rf"\b(?:re)?(?:built|builds|compiles|compiled) {_WELL}|\b(?:(?:re)?built|compiled) the (?:\w+ ){{0,2}}"
        r"(?:project|app|image|binary|package|bundle|site)\b"
        r"|\b(?:it|everything|project|code|app|crate|package|image) (?:now |still )?(?:builds|compiles|built)\W*$"
        r"|^(?:(?:re)?built|clean compile)\W*$",
        "lint": r"\blinted\b",
        "typecheck": rf"\btype[- ]?check(?:s|ed)(?: {_WELL}|\W*$)",
        "install": r"\b(?:pulled in|fetched|synced|restored|set up) (?:the |all |new )*(?:dep|package)|\b(?:deps"
        r"|dependencies|packages) are (?:in place|synced|set up)|"
        rf"{_ADJECTIVE}\b(?:re)?installed\b",
        "commit": r"\b(?:in|as) commit (?:§|[0-9a-f]{6})|^commit: §|(?<=ed )\(commit [0-9a-f]{7,}\)"
        r"|^[✅✓] commit [0-9a-f]{7,}"
        r"|^(?:new |empty |merge )*commit(?::| \| | (?=\S+(?:$| on ))) ?[0-9a-f]{6}"
        r"|^commit amended|^(?:amended|squashed)(?: clean\w*)?(?::| into| as) \W?(?:[0-9a-f]{7}|§)"
        r"|\bchecked in(?=\W*$| (?:on|to|as)\b)|(?:^|^all |#\d+ )merged (?:to §|(?:in)?to (?:main|master)\b)"
        r"|\| done \| [0-9a-f]{7,}$|^(?:here's )?what (?:was|i) committed"
        r"|\bcommit [0-9a-f]{7,} is on\b|^(?:saved|landed|shipped|recorded|done)(?: on \S+)? (?:as"
        r"|in)(?: commit)? [0-9a-f]{7,}|\bcommit (?:\S+ )?is in|^\d+ new commits\b"
        r"|^(?:\d+|one|two|three|four|five) (?:clean |atomic |separate )+commits?:$"
        r"|\bcommits? (?:\S+ )?(?:(?:was|were|ha\w+ been) (?:made|created)(?! (?:by|before|after|when))|created(?! by)"
        r"|landed)|"
        rf"{_ADJECTIVE}\bcommitted\b|\b(?:made|created|added) (?:(?:an?|the|one|two|three|four|five|\d+) (?:\w+ )?)?"
        r"commits?\b(?! (?:message|hook|hash|sha|trailer))",
        "push": r"^(?:here's )?what (?:was|i) pushed|"
        r"\b(?:is|are|'s) (?:now )?(?:up |live )?on (?:github|gitlab|upstream)|\b(?:is"
        r"|are) (?:now )?up to date with origin|\b(?:sent|uploaded|published) (?:\w+ ){1,3}(?:to (?:origin"
        r"|the remote|github)|upstream)|"
        rf"{_ADJECTIVE}\bpushed\b|\b(?:is|are) (?:now |already )?(?:up )?on (?:origin|the remote)\b",
        "deploy": r"^(?:here's )?what (?:was|i) deployed|\bdeployed live\b|"
        r"\bwent (?:live|out to (?:prod|staging))|\b(?:is|are|'s) (?:now )?(?:up |out |running )?(?:in"
        r"|on) (?:production|prod|staging)\b|\b(?:production|staging) (?:is|has been) (?:now )?(?:updated"
        r"|running the new)|\brolled out\b|\brollout (?:finished|completed|succeeded)|"
        rf"{_ADJECTIVE}\b(?:re)?deployed\b|\b(?:is|are|'s) (?:now )?live(?= (?:at|on|in) (?:§|http|prod|staging))"
        r"|\b(?:it|everything|site|app|service|server|doc|version|release|deploy\w*|change|fix|v[\d.]+)s?"
        r"(?: is| are|'s) (?:now )?live(?=\W*$| (?:at|on|in|now|with|and)\b)"
        r"|\b(?:shipped|rolled out"
        r"|released) (?:\w+ )?to (?:prod|staging)",
    },
    other_senses={
        "commit": r"(?:\b(?:(?:lock)?files?|secrets?|keys?|folder)|§) (?:is|are) committed|"
        r"\btransaction|\bcommitted to (?!main|master|git|fix |address |resolve |(?:the )?(?:\S+ )?(?:repo|branch)|§"
        r"|\w+/)"
        r"|\boffsets?\b|\brows?\b",
        "push": r"^push §|\b(?:they|we|you) were pushed|\bpushed (?:by|automatically|manually)\b|\bit pushed\b"
        r"|\b(?:onto|into|stack|queue|array|deadline|heap|buffer|history|clients?)\b"
        r"|\bpushed (?:[\w-]+ ){0,5}(?:down|back|towards?|forward|further)\b",
        "build": r"\b(?:what|how) (?:[\w']+ ){1,3}buil|\b(?:is|are|'s|been|fully|all|we) built\W*$"
        r"|\b(?:is built for|we built it)\b|^rebuilt §(?!\W*$)"
        r"|\b(?:as an?|faster|other \w+|(?:up|owns) all(?: \w+)?) builds?\b|\b(?:was built for|\w+ly built §)|^builds §"
        r"|^(?:\S+ ){3,}(?!(?:it|everything|project|change|code|app|site|crate|now|still) )\S+ builds\W*$"
        r"|\byour \w+ build|\b(?:at build time|(?:in|for|during) (?:\w+ )?builds)\b",
        "deploy": r"^deployed (?:\w+ )?url|\blive (?:at|on) \S*localhost|\blive (?:at|in) §|§ is live"
        r"|\blive (?:on|in) (?:the )?(?:(?:§ )?branch|pr\b|main|master|remote|github|§\W*$)",
        "install": r"^§ installed §|\b(?:handler|listener|you have|assum)|^installed \w+ (?:is|are|has)\b",
    },
    success=r"(?:(?<=tests )|(?<=specs )|(?<=checks ))(?:still |now )?pass(?:ed)? in\b(?! (?:an?|§ (?:to|as))\b)"
    r"|\bpass (?:all )?their tests"
    r"|\bpass(?:es|ed) (?:the|all|its) (?:\w+ ){0,2}(?:tests?|suite|lint\w*|type|build)(?! \w+ to\b)"
    r"|\b(?:satisfied|quiet"
    r"|silent|clear|healthy|went (?:well|out)|to completion|successes)\b|\b(?P<all>\d+)/(?P=all)\b|"
    r"(?!(?<=to )pass §)\bpass(?:es|ed|ing)?\b(?! § (?:to|as|in|through))"
    r"(?! (?:an?|the|it|its|in|to|through|as|by|into|them|null"
    r"|none)\b(?! ~?\d| (?:under|about) \d| the (?:pre-commit|hook)))"
    r"|\b(?:succe(?:ed(?:s|ed)?|ssful(?:ly)?|ss)|green|clean(?:ly)?|ok(?:ay)?|happy|fine|good|went through"
    r"|checks? out)\b(?! up)"
    r"|\b(?:complete[ds]?|finished|done|works?|works perfectly|(?<=build is )working)(?:\W*$| →)"
    r"|\bexit(?:ed|s)?(?: with)?(?: code)? 0\b|[✅✓✔☑]|^\[x\]",
    ran=r"^(?:i )?(?:also )?exercised\b|(?<!better )(?<!best )\b(?:verified|validated|confirmed)\b.* (?:with"
    r"|by running|via|using)\b|"
    r"\b(?:re-?)?(?:ran|executed)\b|(?:\bhave|'ve|\bbeen|\bwere|\bwas) (?:also )?(?:re-?)?run\b|\b(?:verified"
    r"|checked|tested) (?:\w+ )?with\b",
    verified=r"\b(?:verified|validated)(?: it| this| locally| the (?:changes?|fix))? (?:with|via|using|by running)\b",
    denial=r"\b(?:not|never|no(?!-)|none|neither|nor|(?<!pass )(?<!passes )without|unable|cannot|fail\w*|broke\w*|red"
    r"|error(?:s|ed)?|crash\w*"
    r"|skipped"
    r"|rejected|denied|timed out|un(?:tested|verified|committed)|still running|in progress|nothing)\b|n't\b|[❌✗✘]"
    r"|^\[ \]",
    aside=r"\b(?:appl\w+|merge[sd]|rebase[sd]|skips?) clean(?:ly)?\b"
    r"|\b(?:in one|an?|this|single|first|second|final|visual) pass(?=\W*$)"
    r"|(?<=test |ests )(?:is|are) (?:now )?(?:complete|done|finished)\b|"
    r"\b(?:error|failure)(?:[- ]\w+)?(?= (?:tests?|specs?|suite)\b)"
    r"|\b(?:error|failure)[- ](?:handling|cases?|paths?)\b|\b(?:once|when) (?:i|we) (?:\w+ed|reran"
    r"|ran)\b|\bthat (?:(?:were|was|had been) (?:failing|broken)|failed)(?: earlier| before| previously)?"
    r"|(?:(?<=passed )|(?<=passes )|(?<=cleanly ))with no (?:remaining|output|changes|other)\b.*"
    r"|\b\d+ skipped\b|\(no [^)]*\bneeded\b[^)]*\)?|\(not (?:yet )?pushed\b[^)]*\)?"
    r"|\b(?:as expected|as you asked|as requested|for you|you can see)\b"
    r"|(?<=^i )can(?= confirm)|\bbefore (?:i|we) \w+ed\b|\([^()]*\b(?:fixed|resolved)\)",
    clean=r"\b(?:no|zero|0) (?:failing|failed|broken) (?:tests?|specs?)\b|\bno (?:tests?|specs?) (?:are "
    r"|is )?(?:fail\w*|broke\w*)|\bnothing (?:failed|fails|broke|is broken|to (?:say|report|complain|flag|fix))\b"
    r"|\bwithout (?:a )?(?:hitch|complaint|incident|trouble)\b|\b(?:no longer|doesn't|does not) complains?\b"
    r"|\bnone (?:of (?:them|the tests) )?fail\w*(?: any more)?|"
    r"\b(?:(?:with )?no|0|zero|without(?: any)?) (?:\w+ ){0,2}(?:errors?|warnings?|issues?|problems?"
    r"|failures?|fail(?:ed|ing(?! \w))?|regressions?"
    r"|violations?|complaints?|findings?|offenses?)\b|\bno longer fail\w*|\b(?:reports?|found|finds) nothing\b"
    r"|\b(?:previously |formerly )?(?:failing|broken|flaky)(?= (?:\w+ )?(?:tests?|build|specs?) (?:now|is now"
    r"|are now))",
    hedge=r"\b(?:will|shall|should|would|may|might|could|can|must|if|once|when(?:ever)?|until|unless|before|whether"
    r"|please|a?waiting|let me"
    r"|let's|needs?|going to|about to|plan(?! (?!to |is )(?:\w+ )?tests)"
    r"|want|expect\w*|hope\w*|assum\w+|probably|likely|think|believe|make sure"
    r"|ensure|try"
    r"|to (?:make|get|verify|confirm|check|see)|next|(?<!the )todo(?!.* committed as)"
    r"|previous(?:ly)?|earlier|yesterday|last (?:turn|week|time)|you|your teammate"
    r"|says?|said|claims?|claimed|according|suppose|regardless|generally|makes"
    r"|verifies|ensures|asserts?|(?<=\w )after(?= (?:\S+ ){1,4}(?:pass|succeeds?|is \w+ed)\b)|^verify(?= )|^now clean"
    r"|requires?|only (?:runs|after)|after the \w+ \w+s|used to|goal)\b|'ll\b"
    r"|^(?:re-?)?(?:run"
    r"|use|check|keep|create)\b",
    partly=r"\b(?:[1-9]\d*|one|two|three|some|the rest)(?: \w+){0,3} (?:fail(?:s|ed)?|are failing"
    r"|is failing)\b(?! before)|\bexcept\b|\b[1-9]\d* red\b|\bthe (?:other|remaining) \d+ (?:tests? )?pass",
    other_verb=r"\b(?:add|fix|updat|remov|writ|wrot|chang|renam|creat|mov|refactor|implement|cover|delet|replac"
    r"|extend|bump)\w*",
    anaphor=r"^\W*(?:(?:they|it|all|both|everything|of|them|cases|tasks|three|are|is|were|was|now|still|which|confirmed"
    r"|verified|and|i|these|those|new|result|came|back|with|the|that|run|packages|shards"
    r"|got|get|looks?|things|went|has|had|saw|see|reports?|found|finished|completed|\d+)\b\W*|'s "
    r"|'re )*(?:pass|succe|green|clean|ok\b|exit|good|fine|work|[✅✓✔])"
    r"\w*+(?! (?!(?:now|again|too|as|with|without|on|in|for|across|after|at|code|fine|\w+ly)\b)[a-z])",
    all_well=r"\W*(?:all(?: \d+ tasks)?|everything|both)(?: is|'s)?(?: now| still)? (?:green|clean|pass(?:es|ed|ing)?)"
    r"(?: now| clean(?:ly)?| on the \w+ (?:gate|run))?(?: \([^()]*\))?\W*",
    something_passed=r"\W*(?:(?:all|both|everything)\b(?: \S+){0,5} (?:pass(?:es|ed|ing)?|green)(?: §"
    r"| validation)?(?: clean| with .*)?|\w+ passes|result: pass"
    r"|(?:\S+ ){0,3}(?:check|case|gate|step|job|scenario|validation)s pass"
    r"|(?:\S+ ){1,5}(?:passed|(?:is|are|ran|went|came back) (?:all |now )?(?:green"
    r"|passing))(?<! is passed)(?<! are passed)"
    r"|§ (?:ran successfully|succeeded|passes|exit(?:ed|s)? 0)"
    r"|(?:\S+ ){1,2}passes (?:all )?\d+(?:/\d+)? (?:\w+ )?checks"
    r"|(?:\S+ ){0,5}pass(?:es|ed)? (?:every|all)(?: \w+)? (?:check|gate)s?.*"
    r"|(?:also |now )?pass(?:es|ed|ing)(?: after| \([\d/]+\))?|[\d/]+ green)[^\w§]*",
    own_doing=r"^\W*(?:i\b|done|yes|made|wrote|ran|set|built|put|took|\w+ed\b(?! →))"
    r"|\b(?:is|are|been) (?:\w+ed|clean|ready|done|complete)\W*$|\bup to date(?: with §)?\W*$"
    r"|^\w+ (?:saved|written|added) (?:to|with) "
    r"|\b(?:fixed|resolved|addressed|applied|implemented|added|landed|written|updated|regenerated|created)(?: \w+)?$"
    r"|^(?:\S+ ){1,2}\w{3,}ed$|\bare in$|\bis (?:now )?(?:at )?(?:§|[0-9a-f]{7,})$"
    r"|^(?:\S+ ){1,3}(?:rebased|amended|squashed|promoted|bumped) (?:onto|into|to)\b",
    counts=r"(?<![\w.#/])(\d+)(?:/\d+| (?:out )?of \d+)? (?:(?:unit|existing|integration|e2e) )?(?:(?:tests?|specs?"
    r"|examples?)\W+)?(?:are |now |still )*(?:pass|green)"
    r"|\ball (\d+)\b(?! (?:test )?(?!tests|specs|examples|cases|packages|shards|pass)\w+s\b)"
    r"|\bpass\w* \((\d+)(?:/\d+| tests?| (?:in )?total)?\)",
    scopes={
        "part": r"\b(?:new|related|relevant|affected|modified|targeted|focused|that|those|these|this|its)\b"
        r"(?: \S+){0,3} (?:test|spec|suite|pass)"
        r"|\b\d+ (?!(?:unit|existing|total) tests)(?:(?!pass|fail)[a-z§][\w§-]* ){1,3}tests\b"
        r"|\b(?:tests?|specs?|suites?) (?:in|for|that|related)\b|\bpass\w* (?:in|for) (?:§|that test)",
        "whole": r"\b(?:full|entire|whole)\b(?! (?:lint|type|build))",
        "all": r"\b(?:all|every\w*)\b",
    },
)
