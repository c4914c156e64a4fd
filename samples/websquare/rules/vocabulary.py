"""Which tags, attributes and events the runtime has. Whatever is not named here gets a TODO(manual)."""

from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Kind(NamedTuple):
    """A component of the runtime."""

    control: str
    """The class that a script sees."""
    attributes: frozenset[str]
    events: frozenset[str]


_ANY = _words("id class style title toolTip tooltip tabIndex disabled")
_FORMAT = _words("dataType displayFormat displayFormatter")
_RULE = _words(
    "mandatory minlength maxlength maxLength minByteLength maxByteLength allowChar ignoreChar isEmail isHangul"
)
_OPTIONS = _words("chooseOption chooseOptionLabel allOption")
_TEXT = _ANY | _FORMAT | _words("ref label value")
_INPUT = _TEXT | _RULE | _words("initValue readOnly placeholder")
_CHOICE = _ANY | _OPTIONS | _words("ref mandatory readOnly selectedIndex selectedindex")
_POINTER = _words("onclick ondblclick onkeydown onkeyup onfocus onblur")
_CHANGE = _POINTER | _words("onchange onviewchange")
_GRID = _words("dataList readOnly sortable rowNumVisible rowNumHeaderValue rowStatusVisible rowStatusHeaderValue")
_GRID_EVENTS = _words(
    "onrowindexchange oncellclick oncelldblclick onheaderclick onscrollend onviewchange onafteredit oneditkeyup"
    " ontextimageclick"
)

KINDS = {
    "Body": Kind("Control", _words("class"), _words("onpageload onpageunload")),
    "Group": Kind("Control", _ANY, _POINTER),
    "Text": Kind("ValueControl", _TEXT, _POINTER),
    "Button": Kind("ValueControl", _TEXT, _POINTER),
    "Image": Kind("ValueControl", _ANY | _words("ref src alt"), _POINTER),
    "Input": Kind("ValueControl", _INPUT, _CHANGE),
    "Secret": Kind("ValueControl", _INPUT, _CHANGE),
    "TextArea": Kind("ValueControl", _INPUT, _CHANGE),
    "Calendar": Kind("ValueControl", _INPUT | _words("calendarValueType"), _CHANGE),
    "Spinner": Kind("SpinnerControl", _ANY | _words("ref initValue readOnly min max increment inputReadOnly"), _CHANGE),
    "Generator": Kind("GeneratorControl", _ANY, _POINTER),
    "Select": Kind("SelectControl", _CHOICE, _CHANGE),
    "Radios": Kind("ChoiceControl", _CHOICE, _CHANGE),
    "CheckBoxes": Kind("ChoiceControl", _CHOICE, _CHANGE),
    "GridView": Kind("GridControl", _ANY | _GRID, _POINTER | _GRID_EVENTS),
    "PageList": Kind("PageListControl", _ANY | _words("pageSize"), _words("onclick onchange onviewchange")),
    "TreeView": Kind("TreeControl", _ANY, _POINTER | _words("onlabelclick")),
    "Tabs": Kind("TabsControl", _ANY | _words("selectedIndex"), _words("onchange")),
    "WFrame": Kind("WFrameControl", _ANY, frozenset()),
}
CONTROLS = {name: kind.control for name, kind in KINDS.items()}
REPEATABLE = _words("Group Text Button Image Input Secret TextArea Calendar Spinner Select Radios CheckBoxes Generator")
"""What a generator can hold."""

TAGS = {
    "body": "Body",
    "group": "Group",
    "textbox": "Text",
    "span": "Text",
    "output": "Text",
    "trigger": "Button",
    "anchor": "Button",
    "button": "Button",
    "image": "Image",
    "input": "Input",
    "secret": "Secret",
    "textarea": "TextArea",
    "inputCalendar": "Calendar",
    "spinner": "Spinner",
    "generator": "Generator",
    "select1": "Select",
    "autoComplete": "Select",
    "select": "CheckBoxes",
    "checkcombobox": "CheckBoxes",
    "gridView": "GridView",
    "pageList": "PageList",
    "treeview": "TreeView",
    "tabControl": "Tabs",
    "wframe": "WFrame",
    "content": "Group",
}

_CELL = _words("id class inputType value width colSpan rowSpan textAlign hidden readOnly trueValue falseValue")
GRID_COLUMN = Kind("", _CELL | _FORMAT | _RULE | _OPTIONS | _words("depthColumn customFormatter"), frozenset())
FIELD = Kind("", _words("id name dataType defaultValue ignoreStatus"), frozenset())
TAB = Kind("", _words("id label disabled"), frozenset())
SUBMISSION = Kind("", _words("id action method ref target"), _words("submit submitdone submiterror"))
COLLECTIONS = {
    "dataMap": Kind("DataMap", _words("firstSet"), _words("onmodelchange")),
    "dataList": Kind("DataList", frozenset(), _words("oncelldatachange onrowpositionchange oninsertrow ondataload")),
}

RENAMED = {
    "class": "className",
    "toolTip": "title",
    "tooltip": "title",
    "minlength": "minLength",
    "maxlength": "maxLength",
    "selectedindex": "selectedIndex",
}
"""An attribute's name as a prop, where it differs."""
BOOLEANS = _words(
    "disabled readOnly mandatory isEmail isHangul chooseOption allOption sortable rowNumVisible rowStatusVisible hidden"
    " ignoreStatus firstSet inputReadOnly"
)
NUMBERS = _words(
    "tabIndex minLength maxLength minByteLength maxByteLength selectedIndex pageSize width colSpan rowSpan"
)
FUNCTIONS = _words("displayFormatter customFormatter")

VALUES = {
    "inputType": _words("text checkbox radio select autoComplete calendar drilldown textImage button link"),
    "calendarValueType": _words("yearMonthDate yearMonth"),
    "dataType": _words("text number float bigDecimal date time listed json"),
    "mode": _words("asynchronous"),
    "mediatype": _words("application/json"),
    "encoding": _words("UTF-8 utf-8"),
    "ioFormat": _words("yyyyMMdd"),
    "escape": _words("true"),
    "type": _words("button text"),
}
"""Attributes of which the runtime has only these values."""

SWITCHES = BOOLEANS | _words("closable displayAllOptionLabel useConfirmMessage useDrag useFilterList")
"""Features that a screen does not miss if it sets them to "false"."""

WITHOUT_EFFECT = _words(
    """
    adaptive adaptiveThreshold adjustMaxLength alwaysDraw appearance applyFormat autoFit autoFitMinWidth baseNode
    blockSelect buttonShowType buttonSize caseSensitive checkboxLabel class clickEventElement cols columnMove
    confirmFalseAction confirmTrueAction contextMenu dataType dateValidCheck defaultCellHeight depthType direction
    disabledClass disabledFontColor displayButtonType displayMode drawType editModeEvent editType fixColumnWidth
    fixedColumn fixedColumnWithHidden fixedRightColumn focusFlow focusMode focusMove focusOnDateSelect footerDiv
    frameMode id ignoreCellClick ignoreToggleOnDisabled imageHeight imageSrc imageWidth initFixedHeightByRowNum
    keepDefaultColumnWidth keyMoveEditMode leftOffImageClass lineShow noResult optionOrder outerDiv overflowX overflowY
    pagingType processMsg radioLabel readOnlyBackgroundColor refSync removeBorderStyle renderDiv renderType repeatNode
    rightAlign rowMouseOver rowNumWidth rowStatusWidth rows saveRemovedData scope scrollByColumn scrollByColumnAdaptive
    search selectedCellColor selectedData selectedRowColor showDepth skin sortEvent spellcheck style submenuSize
    summaryAuto tabScroll tabWidth textAlign tooltipDisplay tooltipGroupClass useKeywordHighlight useMoveNextTabFocus
    useShiftKey useTabKeyOnly valueType viewType visibleRowNum visibleRowNumFix weekStartsOn
    """
)
"""Looks and keyboard habits, where the runtime has its own. They change no data, and are dropped."""
