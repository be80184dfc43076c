"""Places that are known by name without asking any service, and their time zones."""

import re
import zoneinfo
from functools import cache

from attrs import frozen

from voice_pet.locales import Text

PROVINCES = (
    "河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|陕西"
    "|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆|北京|上海|天津|重庆"
)
# Any other Chinese place is understood with 市 or 县 after it, or before the word 天气.
CHINESE_CITIES = frozenset(
    """
    北京 上海 天津 重庆 石家庄 唐山 秦皇岛 邯郸 邢台 保定 张家口 承德 沧州 廊坊 衡水 太原 大同 长治
    晋中 运城 临汾 呼和浩特 包头 赤峰 通辽 鄂尔多斯 呼伦贝尔 沈阳 大连 鞍山 抚顺 丹东 锦州 营口 朝阳
    长春 吉林 延吉 哈尔滨 齐齐哈尔 大庆 佳木斯 牡丹江 漠河 南京 无锡 徐州 常州 苏州 南通 连云港 淮安
    盐城 扬州 镇江 泰州 宿迁 昆山 杭州 宁波 温州 嘉兴 湖州 绍兴 金华 衢州 舟山 台州 丽水 义乌 合肥
    芜湖 蚌埠 淮南 马鞍山 安庆 黄山 滁州 阜阳 宿州 六安 福州 厦门 莆田 泉州 漳州 龙岩 宁德 南昌
    景德镇 九江 赣州 吉安 宜春 抚州 上饶 济南 青岛 淄博 枣庄 东营 烟台 潍坊 济宁 泰安 威海 日照 临沂
    德州 聊城 滨州 菏泽 郑州 开封 洛阳 平顶山 安阳 新乡 焦作 许昌 南阳 商丘 信阳 周口 驻马店 武汉
    黄石 十堰 宜昌 襄阳 孝感 荆州 黄冈 恩施 长沙 株洲 湘潭 衡阳 邵阳 岳阳 常德 张家界 郴州 怀化 广州
    韶关 深圳 珠海 汕头 佛山 江门 湛江 茂名 肇庆 惠州 梅州 清远 东莞 中山 潮州 揭阳 南宁 柳州 桂林
    北海 玉林 海口 三亚 成都 自贡 攀枝花 泸州 德阳 绵阳 乐山 南充 宜宾 达州 西昌 贵阳 六盘水 遵义
    毕节 昆明 曲靖 玉溪 丽江 大理 西双版纳 拉萨 日喀则 林芝 西安 宝鸡 咸阳 渭南 延安 汉中 榆林 兰州
    天水 酒泉 敦煌 西宁 银川 乌鲁木齐 克拉玛依 吐鲁番 哈密 喀什
    """.split()  # noqa: SIM905
)
# The zone database names one city for each zone. These are the others that people ask about, and
# the countries whose few other zones are of islands or enclaves.
_OTHERS = {
    "Asia/Shanghai": "中国 China,国内 China,北京 Beijing,深圳 Shenzhen,广州 Guangzhou,"
    "杭州 Hangzhou,成都 Chengdu,武汉 Wuhan,南京 Nanjing,重庆 Chongqing",
    "Asia/Hong_Kong": "香港 Hong Kong",
    "Asia/Macau": "澳门 Macau",
    "Asia/Taipei": "高雄 Kaohsiung",
    "Asia/Tokyo": "大阪 Osaka,京都 Kyoto,名古屋 Nagoya,札幌 Sapporo",
    "Asia/Seoul": "釜山 Busan,韩国 Korea",
    "Asia/Kolkata": "新德里 New Delhi,德里 Delhi,孟买 Mumbai,班加罗尔 Bangalore,加尔各答 Kolkata",
    "Asia/Bangkok": "河内 Hanoi,清迈 Chiang Mai,普吉岛 Phuket",
    "Asia/Makassar": "巴厘岛 Bali",
    "Asia/Dubai": "阿布扎比 Abu Dhabi,阿联酋 UAE",
    "Asia/Qatar": "多哈 Doha",
    "Asia/Jerusalem": "特拉维夫 Tel Aviv",
    "Asia/Kuala_Lumpur": "马来西亚 Malaysia",
    "Europe/London": "英国 UK,英国 Britain,英格兰 England,苏格兰 Scotland,曼彻斯特 Manchester,"
    "爱丁堡 Edinburgh",
    "Europe/Berlin": "德国 Germany,慕尼黑 Munich,法兰克福 Frankfurt,汉堡 Hamburg",
    "Europe/Madrid": "西班牙 Spain,巴塞罗那 Barcelona",
    "Europe/Lisbon": "葡萄牙 Portugal",
    "Europe/Rome": "米兰 Milan,威尼斯 Venice",
    "Europe/Zurich": "日内瓦 Geneva",
    "Europe/Istanbul": "土耳其 Turkey",
    "Europe/Kyiv": "乌克兰 Ukraine,基辅 Kyiv",
    "America/New_York": "华盛顿 Washington,华盛顿 Washington DC,波士顿 Boston,费城 Philadelphia,"
    "迈阿密 Miami,亚特兰大 Atlanta,纽约 New York City,纽约 NYC,美东 US Eastern,美国东部 East Coast",
    "America/Chicago": "休斯顿 Houston,休斯敦 Houston,达拉斯 Dallas,奥斯汀 Austin",
    "America/Los_Angeles": "旧金山 San Francisco,西雅图 Seattle,拉斯维加斯 Las Vegas,洛杉矶 LA,"
    "硅谷 Silicon Valley,加州 California,美西 US Pacific,美国西部 West Coast,圣迭戈 San Diego",
    "America/Toronto": "渥太华 Ottawa,蒙特利尔 Montreal",
    "America/Sao_Paulo": "里约 Rio,里约热内卢 Rio de Janeiro",
    "America/Argentina/Buenos_Aires": "阿根廷 Argentina",
    "Pacific/Honolulu": "夏威夷 Hawaii,檀香山 Honolulu",
    "Pacific/Auckland": "新西兰 New Zealand,惠灵顿 Wellington",
    "Australia/Sydney": "堪培拉 Canberra",
    "Africa/Johannesburg": "开普敦 Cape Town",
    "UTC": "世界时 UTC,格林尼治标准时间 GMT",
}
_WIDE = {
    "美国 US,美国 USA,美国 America,美国 United States": ("new york", "los angeles"),
    "加拿大 Canada": ("toronto", "vancouver"),
    "澳大利亚 Australia,澳洲 Australia": ("sydney", "perth"),
    "俄罗斯 Russia": ("moscow", "vladivostok"),
}


@frozen
class Place:
    name: Text
    zone: str


def is_city(name: str) -> bool:
    """Of a name as a `Sentence` spells it."""
    bare = re.sub(f"^(?:{PROVINCES})省?(?=..)", "", name)
    return bare in CHINESE_CITIES or len(find(name)) == 1


def find(name: str) -> tuple[Place, ...]:
    """Empty if it is unknown. A country of many zones gives a city on either side."""
    index, name = _index(), name.removeprefix("the ").removesuffix("市")
    if name in index:
        return index[name]
    # 美国纽约 and "Paris France" name a country beside the city.
    for cut in range(2, len(name) - 1):
        country, city = (
            (name[cut:].strip(), name[:cut]) if name.isascii() else (name[:cut], name[cut:])
        )
        if country in _countries() and city in index:
            zones = _countries()[country]
            return tuple(place for place in index[city] if place.zone in zones)
        # So do 浙江杭州 and "Los Angeles California" a region, which must agree with the city.
        if country in index and city in index and index[country][0].zone == index[city][0].zone:
            return index[city]
    return ()


def load() -> None:
    """Reading the names takes a few tenths of a second, which is best spent in a thread."""
    _index()


@cache
def _countries() -> dict[str, list[str]]:
    from babel import Locale
    from babel.core import get_global

    zones = get_global("territory_zones")
    return {
        _spelled(name): list(zones[code])
        for language in ("zh", "en")
        for code, name in Locale(language).territories.items()
        if code in zones
    }


@cache
def _index() -> dict[str, tuple[Place, ...]]:
    from babel import Locale
    from babel.core import get_global

    chinese, english = Locale("zh"), Locale("en")
    known, places = zoneinfo.available_timezones(), []
    for zone, names in chinese.time_zones.items():
        if zone in known and "city" in names and not zone.startswith(("Antarctica", "Etc")):
            places.append(Place(Text(names["city"], zone.split("/")[-1].replace("_", " ")), zone))
    for code, zones in get_global("territory_zones").items():
        if len(zones) == 1 and zones[0] in known and code in chinese.territories:
            country = Text(chinese.territories[code], english.territories[code])
            places.append(Place(country, zones[0]))
    chinese_places = CHINESE_CITIES | set(PROVINCES.split("|")) - {"台湾"}
    places += [Place(Text(city, city), "Asia/Shanghai") for city in chinese_places]
    for zone, pairs in _OTHERS.items():
        places += [Place(Text(*pair.split(" ", 1)), zone) for pair in pairs.split(",")]
    index: dict[str, tuple[Place, ...]] = {
        _spelled(name): (place,) for place in places for name in (place.name.zh, place.name.en)
    }
    for pairs, cities in _WIDE.items():
        for pair in pairs.split(","):
            for name in pair.split(" ", 1):
                index[_spelled(name)] = tuple(index[city][0] for city in cities)
    _countries()
    return index


def _spelled(name: str) -> str:
    return name.lower().replace("-", " ").replace(".", "")
