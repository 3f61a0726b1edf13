"""One or two sentences for each kind of thing that people type and a tidy grammar misses."""

import pytest

TRIP = {"destination": "杭州", "start_date": "2026-10-02", "days": 3, "travelers": 3, "budget": 1500}


def test_reads_traditional_characters_and_quotes_them_as_typed(read):
    reading = read("從上海去蘇州，兩個人，預算兩千，帶著相機")
    assert reading.fields.to_json() == {"destination": "苏州", "origin": "上海", "travelers": 2, "budget": 2000}
    assert reading.unread == ("帶著相機",)


@pytest.mark.parametrize(
    ("text", "destination", "origin"),
    [
        ("想去三亚，不对，还是去北海吧", "北海", None),
        ("本来想去三亚，改去北海", "北海", None),
        ("Paris or Nice... let's go with Paris", "Paris", None),
        ("just got back from Paris, now thinking Beijing", "Beijing", None),
        ("没去过北京，想玩3天", "北京", None),
        ("我在上海，朋友在北京，想在南京碰面", "南京", "上海"),
        ("男朋友在杭州，我从南京过去", "杭州", "南京"),
        ("we're in Shanghai and want to see Suzhou", "Suzhou", "Shanghai"),
        ("I'm in Shanghai next week", "Shanghai", None),
        ("苏州两天 南京动车过去", "苏州", "南京"),
        ("去苏州，北京南站出发", "苏州", "北京"),
        ("从上海回老家苏州", "苏州", "上海"),
        ("Shanghai for 5 days with a day trip to Suzhou", "Shanghai", None),
        ("有没有三亚的路线", "三亚", None),
        ("南京⇒苏州｜2天", "苏州", "南京"),
        ("Paris for 3 days, train from Smallville", "Paris", "Smallville"),
        ("Paris, a short walk from Montparnasse", "Paris", None),
        ("杭州自驾两天", "杭州", None),
        ("去杭洲玩", "杭州", None),
    ],
)
def test_tells_the_destination_from_other_cities(read, text, destination, origin):
    reading = read(text)
    assert (reading.fields.destination, reading.fields.origin, reading.questions) == (destination, origin, ())


@pytest.mark.parametrize(
    ("text", "travelers"),
    [
        ("我跟我姐还有我妈", 3),
        ("带孩子和公公婆婆，我老公也去", 5),
        ("带爸妈，妈妈喜欢拍照", 3),
        ("带两个孩子（5岁和8岁）和老婆", 4),
        ("两口子加一个孩子", 3),
        ("两对夫妻（4个老人）", 4),
        ("我跟室友两个人加起来", 2),
        ("六个老同学", 6),
        ("女朋友过生日，想带她去", None),
        ("五个人，不对是六个人", 6),
        ("5个人，后来又加了2个", 7),
        ("预算800 一个人", 1),
        ("my wife, our two kids and I", 4),
        ("me, my husband and his parents", 4),
        ("w/ 2 friends", 3),
        ("8 girls", 8),
        ("with two kids, a son and a daughter", 3),
        ("taking the in-laws, so 4 adults", 4),
        ("2 people, actually no 3", 3),
        ("2A2C", 4),
        ("一家人", None),
        ("带着小明和老公", None),
        ("with my wife and kids", None),
        ("I am a student", None),
    ],
)
def test_counts_the_whole_party_or_none_of_it(read, text, travelers):
    reading = read(text)
    assert (reading.fields.travelers, reading.questions) == (travelers, ())


def test_the_speaker_counts_towards_a_contradiction(read):
    assert [question.field for question in read("3 of us: me, my wife and our 2 kids").questions] == ["travelers"]


@pytest.mark.parametrize(
    ("text", "budget", "is_flexible"),
    [
        ("最多花3000", 3000, None),
        ("含机票酒店预算8000", 8000, None),
        ("大概5000，绝对不能超过6000", 6000, None),
        ("预算5000，哦不对预算是4000", 4000, None),
        ("上次花了5000，这次控制在3000", 3000, None),
        ("杭州 3天 4人 5000", 5000, None),
        ("预算贰仟元左右", 2000, True),
        ("一千来块钱吧", 1000, True),
        ("预算5000，超一点也没事", 5000, True),
        ("don't want to spend more than 3000 yuan", 3000, None),
        ("under 900 but could stretch a bit", 900, True),
        ("2 people, each of us has a budget of 500", 1000, None),
        ("2 people, RM900 each", 1800, None),
        ("预算1.5万rmb", 15_000, None),
        ("人均800", None, None),
        ("每家预算5000", None, None),
        ("机票酒店一共8000", None, None),
        ("no less than 2000 yuan", None, None),
    ],
)
def test_an_amount_is_the_budget_only_if_it_is_for_everything(read, text, budget, is_flexible):
    fields = read(text).fields
    assert (fields.budget, fields.budget_flexible, fields.budget_caps) == (budget, is_flexible, None)


@pytest.mark.parametrize(
    ("text", "start", "end", "days"),
    [
        ("48 hours in Paris", None, None, 2),
        ("a couple of nights", None, None, 3),
        ("两天或者三天", None, None, 3),
        ("有5天假，玩3天", None, None, 3),
        ("结婚10周年，待一周", None, None, 7),
        ("three days, wait no, make that four", None, None, 4),
        ("Paris for my 30th", None, None, None),
        ("Paris for my wife's 21st", None, None, None),
        ("Paris for our parents’ 30th", None, None, None),
        ("双十一去", None, None, None),
        ("明天就走", "2026-09-17", None, None),
        ("12月24号去28号回", "2026-12-24", "2026-12-28", None),
        ("周六早上走周日晚上回", "2026-09-19", "2026-09-20", None),
        ("a weekend, fri to sun", "2026-09-18", "2026-09-20", None),
        ("Sat 10th Oct to Tue 13th", "2026-10-10", "2026-10-13", None),
        ("11月的第一个周末", "2026-11-07", None, 2),
        ("in 2 weeks for 5 days", "2026-09-30", None, 5),
    ],
)
def test_reads_loose_dates_and_lengths(read, text, start, end, days):
    fields = read(text).fields.to_json()
    assert (fields.get("start_date"), fields.get("end_date"), fields.get("days")) == (start, end, days)


@pytest.mark.parametrize(
    ("text", "required"),
    [
        ("灵隐寺必去 雷峰塔看情况", ["灵隐寺"]),
        ("灵隐寺是必须的", ["灵隐寺"]),
        ("不一定非要去雷峰塔，但灵隐寺不能不去", ["灵隐寺"]),
        ("想去雷峰塔，去不了也没关系", []),
        ("如果有时间一定要去雷峰塔", []),
        ("Lingyin Temple is non-negotiable", ["Lingyin Temple"]),
        ("Must-sees: West Lake, Lingyin Temple. Nice to have: Leifeng Pagoda", ["West Lake", "Lingyin Temple"]),
        ("must see West Lake and maybe Leifeng Pagoda", ["West Lake"]),
        ("Leifeng Pagoda would be great but West Lake is essential", ["West Lake"]),
        ("would love to see Leifeng Pagoda", []),
        ("thinking about visiting Leifeng Pagoda", []),
        ("that one's a must", []),
        ("空调必须有，WiFi是必须的", []),
        ("air conditioning is a must", []),
    ],
)
def test_a_wish_is_never_a_must_visit(read, text, required):
    assert [visit.place for visit in read(text, **TRIP).fields.must_visit or ()] == required


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("3天", {"days": 3}),
        ("改成四个人", {"travelers": 4}),
        ("actually make it Suzhou", {"destination": "Suzhou"}),
        ("预算加到5000", {"budget": 5000}),
        ("预算不是1500，是2500", {"budget": 2500}),
        ("人数改成5", {"travelers": 5}),
        ("再加一个人", {"travelers": 4}),
        ("one less person", {"travelers": 2}),
        ("drop a day", {"days": 2}),
        ("推迟一天", {"start_date": "2026-10-03"}),
        ("提前一天订票", {}),
    ],
)
def test_a_follow_up_sets_only_its_own_field(read, text, fields):
    assert read(text, **TRIP).fields.to_json() == fields
