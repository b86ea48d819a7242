"""Words that are evidence about a column or a row, in several languages."""

import re
import unicodedata

MISSING_MARKERS = ["", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "missing", "?", "\\n", "缺失"]
ERROR_VALUE = r"^(?:#[^ #]{2,20}[!?]|#n/?[abdv]|#н/д|#{3,}|err:[0-9]{3}|-?1[.,]#(?:ind|qnan)0*)$"
"""A failed or overflowing formula, in any language: #DIV/0!, #WERT!, #NV, ####, Err:502. Case is ignored."""


def _join_alternatives(words: str) -> str:
    """Return a regular expression for any of the space-separated `words`, in which ~ is an optional space."""
    return f"(?:{'|'.join(words.split())})".replace("~", " ?")


def fold_spelling(text: str) -> str:
    """Return one key for texts that differ only in case, character width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def normalise_name(name: str) -> str:
    """Return lower-case words without accents or a bracketed suffix: "SampleNº (raw)" gives "sample no"."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\w) ?[(\[（].*", " ", name[:99])
    name = re.sub(r"#|\b[Nn]°", " no ", name)
    if name.isascii():
        return " ".join(re.findall(r"[a-z0-9]+", name.lower()))
    letters = (
        letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not "\u0300" <= letter <= "\u036f"
    )
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(letters))))


# These match a whole name, after `normalise_name`.
_ENTITY = _join_alternatives("""
    user item movie sample row subject subj specimen patient participant respondent student animal case record
    serial run trial plot tag proben? patienten echantillon muestra amostra campione sujet sujeto
    mouse maus rat fish bird plant pflanze plante planta tier individual individuum individuo?""")
_NUMBER = _join_alternatives("no nr num number nummer numero")
ID_NAME = re.compile(
    r"(.* )?(id|uuid|zip|zip ?code|post(al)? ?code|plz|phone)|id .*|unnamed 0|row ?names?"
    r"|(user|item|movie|sample|row)(id)?|name"
    rf"|{_ENTITY} ?(id|no|nr|num|number|nummer|numero)|(no|nr|numero) (de |d |di |da |do )?{_ENTITY}"
    r"|.*(编号|序号|学号|代码|番号|번호)|样[本品]号|姓名|用户|номер.*"
)
# These may also name a measurement (NO is a gas), so the values must agree.
SERIAL_NAME = re.compile(
    rf"|(.* )?{_NUMBER}|\w+nummer|{_ENTITY}|index|obs|key|code|seq(uence)?|rep(licate|etition|licat)?|wiederholung"
    r"|.*号|样[本品]|个体|重复"
)
CLASS_NAME = re.compile(
    "(.* )?"
    + _join_alternatives("""
        p?class label group grp cluster category type species sex gender treatment trt condition genotype strain
        variety cultivar breed batch block cohort arm site region origin race ethnicity status diagnosis season
        klasse \\w*gruppe kategorie typ geschlecht behandlung sorte standort classe groupe categorie espece sexe genre
        traitement clase grupo categoria tipo especie sexo genero tratamiento tratamento gruppo sesso trattamento
        stamm rasse souche variete cepa variedad raza
        soort groep geslacht kon kjonn plec grupa sukupuoli cinsiyet пол группа класс тип 성별 그룹""")
    + r"( code| cd| no)?|target|digit|グループ"
    + r"|.*(类别|类型|分类|标签|组别|分组|性别|性別|品种|品系|物种|种类|種類|基因型|处理|批次|地区|班级)"
)
# These may also name a measurement (Art is a species in German, and a school subject), so the values must agree.
POSSIBLE_CLASS_NAME = re.compile(
    _join_alternatives("""
        art ort location lieu lugar variante? marital groups classes kind family familie genus gattung habitat
        colou?r farbe couleur country land state district вид сорт""")
    + r"|.+ code|.*组"
)
ROW_HEADING = re.compile(
    _join_alternatives("""
        genes? gen protein metabolite compound probe feature variable taxon otu country land pays pais city product
        基因 蛋白 代谢物 国家 城市 ген""")
    + f"|{SERIAL_NAME.pattern}|{CLASS_NAME.pattern}"
)
"""A word that heads a column of row labels, and is unlikely to be one of them."""
QUANTITY_NAME = re.compile(
    r"(.* )?"
    + _join_alternatives("""
        counts? ratings? scores? stars grade quality age size total amount per children kids siblings rooms \\w*rooms
        duration dauer duree duracion sleep kinder enfants hijos cfu conc concentration dilution tit(er|re) copies
        visits mass weight length height width anzahl alter bewertung note nombre edad cantidad nota""")
    + r"( .*)?|(n|num|nb|number|no of) .+|.*(数|数量|评分|年龄|得分)"
)
DATE_NAME = re.compile(r"(.* )?(date|datetime|timestamp|datum|fecha)|.*日期|时间戳")
_CALENDAR_FIELDS = (
    ("year yr yyyy jahr jahrgang vintage annee ano anno jaar rok год 年份? 年度", 1000, 2999),
    ("month mon mo mm monat mois mes mese maand miesiac ay месяц 月份?", 1, 12),
    ("day dd dy day~of~month tag jour dia giorno dag dzien день 日", 1, 31),
    ("weekday day~of~week dow wochentag 星期", 0, 7),
    ("doy yday day~of~year julian~day", 1, 366),
    ("week woche semaine semana 周次", 1, 53),
    ("quarter qtr quartal trimestre 季度", 1, 4),
    ("hour hour~of~day stunde heure hora", 0, 24),
)


def _compile_calendar_name(words: str) -> re.Pattern[str]:
    return re.compile(rf"(.* )?{_join_alternatives(words)}( {_NUMBER}| of .+)?")


CALENDAR_FIELDS = [(_compile_calendar_name(words), low, high) for words, low, high in _CALENDAR_FIELDS]
"""The name of each field, and its lowest and highest value."""
CALENDAR_NAME = _compile_calendar_name(" ".join(words for words, _low, _high in _CALENDAR_FIELDS))

# These match a cell, ignoring case. The first three are in RE2 syntax, for Arrow.
AGGREGATE_LABEL = (
    r"(^|[^\pL])"
    + _join_alternatives(r"""
        (sub)?tota(l|ls|le|al|ux|les) sum summe suma somme soma summa \pL*gesamt\pL* zwischensumme ensemble overall all
        razem toplam итого всего сумма means? averages? avg mittel(wert)? durchschnitt moyenne m[eé]dia promedio
        gemiddelde średnia среднее m[eé]dian[ae]? s\.?d st(an)?d(ard)?\.?~(dev\pL*)? standardabweichung
        [eé]cart.type desv\pL* [ø⌀∑σ] x̄""")
    + r"($|[^\pL])|[合总小共總]计|[合總小]計|总和|平均|均值|中位数|标准差|標準偏差|합계|평균"
)
STATISTIC_LABEL = (
    "^"
    + _join_alternatives(r"""
        s\.?e\.?m? st(an)?d(ard)?\.?~err\pL* var(iance)? %?~(cv|rsd) min(imum)? max(imum)? range count n iqr q[13]
        (25|50|75)% 方差 标准误 最[大小]值""")
    + r"[^\pL\d]*$"
)
COUNTER_LABEL = (
    r"^(__\pL|unassigned_)|^(n_)?"
    + _join_alternatives("no_?feature ambiguous unmapped multimapping too_low_aqual not_aligned alignment_not_unique")
    + "$"
)
CENSORED_LABEL = re.compile(r"[<>≤≥＜＞].*|n\.?d\.?|b\.?[dq]\.?l\.?|l?lo[dq]|trace|tr|not detected|未检出", re.I)
DESIGN_LEVEL = re.compile(
    r"[\d.,]+ ?"
    + _join_alternatives("""
        h hrs? hours? min d days? dpi hpi hpf dpf w wks? weeks? mo months? (?-i:[mnpuµμ]M) [mnuµμ]g/(kg|ml|l) Gy x
        std stunden? tage? wochen? j jours? heures? semaines? d[ií]as? horas? semanas? st nd rd th 分钟 小时 天 周"""),
    re.I,
)
"""A time point, a dose or an ordinal."""
MEASURED_AMOUNT = re.compile(r"[\d.,]+ ?(k?g|lbs?|oz|t|[kcm]?m|in|ft|公斤|千克|克|厘米|米|元|[€$£])")
"""A mass, a length or a price, which is a measurement even if few values recur."""
DATE_LABEL = re.compile(
    r"\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}|\d{4}[-/]\d\d?$|\d\d?:\d\d|(\d\d?[ -])?"
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -]\d",
    re.I,
)


def is_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(normalise_name(name)))
