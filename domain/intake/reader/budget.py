"""Amounts of money, and what each one is for."""

from decimal import Decimal

from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.core.money import format_money
from tripwright.domain.intake.reader.budget_coverage import BUDGET, CATEGORIES, CATEGORY, read_coverage
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import CHANGE, RANGE, is_filler, is_negated, is_wished
from tripwright.domain.intake.reader.corrections import CORRECTION_WORDS, is_past
from tripwright.domain.intake.reader.currencies import CURRENCY, currencies_of
from tripwright.domain.intake.reader.numerals import AMOUNT, parse_number
from tripwright.domain.intake.reader.scanner import DESTINATION, PLACE, READ, Hit, Scanner, compile_pattern, has

_MAX_AMOUNT = 10**10
# The least that a number with no currency must be to count as money: beside a word such as "budget" or written in
# thousands, beside a word such as "under", and by itself.
_MIN_NAMED_AMOUNT, _MIN_BOUNDED_AMOUNT, _MIN_ROUND_AMOUNT = 20, 100, 300
_ROUND_AMOUNT_STEP = 50
_TOTAL = "总共|一共|总计|总|合计|全部|全程|加起来|共|in total|total|overall|altogether|all-? in|combined|between us"
_LIMIT = (
    "(?:(?:do |can )?not|don'?t|can'?t|cannot|won'?t)(?: want to"
    "| wanna)? (?:(?:spend|pay|go) (?:more than|over|above)|exceed)"
    "|不[能要得可想]?花?(?:超过?|高于|多于)|别(?:超过?|过)|最多|至多|上限|控制在"
    "|低于|[以之]内|以下|封顶|ceiling|nothing (?:over|above)|顶多|撑死|顶天"
    "|hard|strict(?:ly)?|firm|absolute|内|under|below|within|up to|at most"
    "|(?:no|not) (?:more than|over)|less than|max(?:imum)?|limit|cap"
    "(?:ped)?|or less|tops|(?:not|can't|cannot) (?:to )?exceed(?:ing)?"
)
_APPROXIMATE = (
    "左右|上下|大概|大约|约|差不多|(?<![最至顶])多(?!于)|小(?=[一两二三四五六七八九])|出头"
    "|ballpark|near|close to|around|about|roughly|approx(?:imately)?|or so|ish|~|flexible"
)
_PER_PERSON = (
    "人均|每个?人|每位|一个?人|单人|各|/人|per (?:person|head|adult|pax)"
    "|a (?:person|man)|apiece|each(?! day| night)|a head|/? pp|p/p|/ (?:person|head)"
)
_PER_NIGHT = "每晚|一晚上?|每夜|/晚|/夜|(?:per|a|each|/) night|nightly"
_PER_DAY = "每天|每日|一天|/天|(?:per|a|each|/) day|daily"
_PER_MEAL = "每顿饭?|每餐|一顿饭?|一餐|/餐|[午晚早][餐饭]|(?:per|a|each) meal|lunch|dinner"
_MORE = "增加|追加|再加|加|提高|(?:increase|raise)(?: the| my| our)?(?: budget)? by|up by|add"
_LESS = "减少|降低|减|down by"
_SCOPE = f"{BUDGET}|{_TOTAL}|{_LIMIT}|{_APPROXIMATE}|{_PER_PERSON}|{_PER_NIGHT}|{_PER_DAY}|{_PER_MEAL}"
_LINK = (
    rf"[是为在有的就要想:{READ}]|不是{AMOUNT},?|那就|绝对|千万|只有|的话|方面"
    rf"|价格|尽量|最好|希望|(?:[加提升降减调砍压涨缩]|压缩|提高|增加"
    rf"|降低|减少)[到至]|{CHANGE}|of|is|to|for|at|the|should|must|be|now|only|prices?"
    rf"|keep(?:ing)?(?: it| things| everything)?|cut|(?:raise|lower|bump) it|bump|up|like|say|got|have|\("
)
_MONEY = (
    rf"(?P<lead>(?:(?:{_SCOPE}|{CATEGORY}|{_LINK}|{_MORE}|{_LESS}|raise|increase|lower|tight|between) ){{0,9}})"
    rf"(?P<sum>(?P<sign>{CURRENCY})? (?:(?P<low>{AMOUNT})(?:{CURRENCY})? "
    rf"(?:{RANGE}|and(?= (?:\$|\d{{3}}))) (?:{CURRENCY})?)?"
    rf"(?P<amount>{AMOUNT})[多来]?(?: (?P<unit>{CURRENCY}))?)"
    rf"(?P<tail>(?: (?:的?预算(?!\d)|budget|(?:for|on) (?:the )?(?:{CATEGORY})|的(?:酒店|民宿|房间)"
    rf"|(?:{_TOTAL}|{_LIMIT}|{_APPROXIMATE}|{_PER_PERSON}|{_PER_NIGHT}"
    rf"|{_PER_DAY}|{_PER_MEAL})(?![共预\d]|不超|最多))){{0,4}})"
)
_FLEXIBLE = (
    r"(?:可以|能)(?:稍微|适当|略微?)?(?:超|浮动)(?:一?点点?|一些)?"
    r"|(?:稍微)?超一?点也?(?:没关系|没事|行|可以)|预算(?:比较|可以)?(?:灵活|有弹性)"
    r"|(?:can|could) (?:stretch|go (?:a (?:bit|little) )?over)(?: a (?:bit|little))?|give or take|wiggle room"
    r"|not a hard (?:limit|cap)|(?:budget(?: is|'s)|but|,) (?:\w{3,8} )?flexible(?! (?:on|with|about|dates))"
)
_NOT_THE_BUDGET = "时间|日期|dates?(?: are)?"
_PRICED = f"{CATEGORY}|{PLACE}|[费票价买要]|for|on|costs?|is|was|were"
_SPENDING_FILLER = (
    r"不$|[走飞]|自驾|somewhere|that'?s (?:it|all)|each(?: of us)?|aa制?|还?剩下?|当地"
    r"|off|够不够|够[吗用]?|能|搞定|手[里头上]|身上|带|攒了|钱|就|[这那]样|样子|吧|下来|整个|所有|几天"
    rf"|{CORRECTION_WORDS}|try(?:ing)?|hop(?:e|ing)|aim(?:ing)?|spending|kitty|very|most|nothing|enough|saved(?: up)?"
    rf"|work with|play with|whole|entire|everything|both|all|stay|probably|set aside|money|cash"
)


def read_budget(scanner: Scanner, collected: CollectedValues) -> None:
    read_coverage(scanner, collected)
    for hit in scanner.find(_MONEY):
        if _is_money(hit, collected) and not is_past(hit) and _read_amount(hit, collected):
            hit.consume()
    for hit in scanner.find(_FLEXIBLE):
        if collected.stated_or_known("budget") is not None and not is_negated(hit) and not hit.follows(_NOT_THE_BUDGET):
            collected.forget("budget_flexible")
            collected.set("budget_flexible", True)
            hit.consume()


def _is_money(hit: Hit, collected: CollectedValues) -> bool:
    if hit.follows("至少|最少|起码|at least|over|more than|-") or hit.precedes("以上|起(?!点)"):
        return False
    if is_negated(hit):
        return False
    if hit["sign"] or hit["unit"]:
        # 一块 is also "together".
        return hit["sum"] != "一块"
    if hit.precedes(r"[个人天步米年月分次间星岁%]|公里|小时|km|steps|meters|metres|miles|minutes|hours|stars?"):
        return False
    words = f"{hit['lead']} {hit['tail']}"
    has_money_word = has(f"{BUDGET}|{_PER_PERSON}|{_PER_NIGHT}", words) or (has(CATEGORY, words) and has(_LIMIT, words))
    amount = parse_number(hit["amount"])
    if has_money_word or not _is_alone_in_clause(hit):
        return has_money_word and amount >= _MIN_NAMED_AMOUNT
    # A round number by itself, in a request that has named its city, can only be the budget.
    is_round = (
        amount >= _MIN_ROUND_AMOUNT and amount % _ROUND_AMOUNT_STEP == 0 and bool(collected.stated("destination"))
    )
    is_bounded = amount >= _MIN_BOUNDED_AMOUNT and has(f"{_TOTAL}|{_LIMIT}|{_APPROXIMATE}", words)
    return (
        is_round
        or is_bounded
        or (amount >= _MIN_NAMED_AMOUNT and has(r"[万千]|\d ?[wk]\d?|grand|thousand", hit["amount"]))
    )


def _is_alone_in_clause(hit: Hit) -> bool:
    """Whether the clause names nothing that the amount could be the price of."""
    before = compile_pattern("but|and(?= (?:we|i)\\b)").split(hit.before)[-1]
    after = compile_pattern("but|但").split(hit.after)[0]
    if is_filler(compile_pattern(f"{_SPENDING_FILLER}|{_LIMIT}|{_TOTAL}").sub(" ", f"{before} {after}")):
        return True
    # A request with no punctuation is one clause, and the sum at its end is for all of it.
    is_last = bool(hit["unit"] or hit["sign"]) and DESTINATION in before and not hit.after
    return is_last and not has(_PRICED, f"{before[-12:]} {hit['lead']}")


def _read_amount(hit: Hit, collected: CollectedValues) -> bool:
    """Record the amount as a room price, a category's cap or the budget. False if it is none of them for certain."""
    amount = parse_number(hit["amount"])
    words = f"{hit['lead']} {hit['tail']}"
    if has("each of us|we each|每个?人|人均", hit.before):
        words += " each"
    categories = [category for category, names in CATEGORIES.items() if has(names, words)]
    category = categories[0] if categories else None
    currency, local = currencies_of(hit, collected)
    if (hit["unit"] or hit["sign"]) and not currency:
        return False
    is_assumed = not currency and _is_in_yuan_abroad(hit, local, collected)
    currency = "CNY" if is_assumed else currency
    is_foreign = currency is not None and currency != local
    if (
        has(_PER_MEAL, words)
        or amount > _MAX_AMOUNT
        or (len(categories) > 1 and not has(_PER_NIGHT, words))
        or has("每家|每户|每[个位](?:大|成|小|孩)|per (?:family|couple)", f"{hit.before} {hit.after}")
        or hit.follows("购物|买东西|纪念品|打车|交通|shopping|souvenirs?|taxis?|transport")
    ):
        return False
    if has(_PER_NIGHT, words) or (category == "lodging" and has(_PER_DAY, words)):
        # With a change of hotel, the price may be that of either.
        if (is_foreign and local) or has(_PER_PERSON, words) or collected.stays:
            return False
        collected.set("hotel.max_price" if has(_LIMIT, words) else "lodging.price_per_night", amount, hit)
        return True
    if category:
        is_a_cap = has(_TOTAL if category == "lodging" else f"预算|budget|{_LIMIT}", words)
        if not is_a_cap or (is_foreign and local) or has(_APPROXIMATE, words) or is_wished(hit):
            return False
        return _record_total(f"budget_caps.{category}", amount, words, currency or local, hit, collected)
    if not has("预算|经费|budget", words) and not _is_alone_in_clause(hit):
        return False
    if has(f"(?:{_MORE}|{_LESS})$", hit["lead"].strip()):
        if collected.known.budget is None or has(f"{_PER_PERSON}|{_PER_DAY}", words):
            return False
        amount = collected.known.budget + (amount if has(_MORE, words) else -amount)
    is_approximate = (
        has(_APPROXIMATE, words) or has("[多来]|^[一两二三四五六七八][两三四五六七八九]", hit["sum"]) or is_wished(hit)
    )
    # In 5000左右，不能超过6000 the limit is what a plan must keep.
    if collected.stated("budget_flexible") and has(_LIMIT, words) and not is_approximate:
        collected.forget("budget")
        collected.forget("budget_flexible")
    if not _record_total("budget", amount, words, currency or local, hit, collected):
        return False
    if is_assumed:
        collected.explain_reading("budget_currency", hit.name, "人民币")
    if currency and (is_foreign or collected.known.budget_currency):
        collected.set("budget_currency", currency, hit)
    if is_approximate or (collected.known.budget_flexible and has(_LIMIT, words)):
        collected.set("budget_flexible", is_approximate, hit)
    return True


def _is_in_yuan_abroad(hit: Hit, local: str | None, collected: CollectedValues) -> bool:
    """A sum in Chinese with no currency is in the writer's own, unless the budget is in another already."""
    known = collected.known
    if collected.language is not Language.ZH or (known.budget is not None and known.budget_currency != "CNY"):
        return False
    if local or not collected.is_asked("destination"):
        return local not in (None, "CNY")
    # The city is still to be chosen, as in 去冰岛 and 东京或者首尔.
    return any(
        city.currency != "CNY" and any(name in hit.scanner.normalised for name in (city.name, *city.regions))
        for city in collected.context.gazetteer.cities
    )


def _record_total(
    field: str, amount: Decimal, words: str, currency: str | None, hit: Hit, collected: CollectedValues
) -> bool:
    """Record the amount, multiplied up to the whole party and trip. False if the multiplier is not known."""
    total = amount
    basis = []
    if has(_PER_PERSON, words):
        # Assuming one traveller would turn one person's budget into the limit for a party that is named later.
        if not (travelers := collected.stated_or_known("travelers")):
            return False
        total *= travelers
        basis.append(collected.language.say(f"{travelers}人", pluralise(travelers, "traveller")))
    if has(_PER_DAY, words):
        start, end = collected.stated_or_known("start_date"), collected.stated_or_known("end_date")
        if not (days := collected.stated_or_known("days") or (start and end and (end - start).days + 1)):
            return False
        total *= days
        basis.append(collected.language.say(f"{days}天", pluralise(days, "day")))
    if not 0 <= total <= _MAX_AMOUNT:
        return False
    collected.set(field, total, hit)
    if basis or hit["low"] or total != parse_number(hit["amount"]):
        figure = format_money(total, currency or "", collected.language).strip()
        counted = collected.language.join(basis)
        english = f"{figure} in all for {counted}" if basis else f"{figure} in all"
        collected.explain_reading(field, hit.name, collected.language.say(f"{counted}共{figure}", english))
    return True
