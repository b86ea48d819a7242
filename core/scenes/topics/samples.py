"""Small collections written for this lesson, each in English and in Chinese."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    topic_count: int
    queries: Mapping[str, str]
    """One for each value of the `example` parameter."""
    text: str


_CATS_AND_CARS = """\
The kitten drinks milk and purrs
A cat purrs when you stroke its fur
Our cat and her kitten chase a mouse
The cat licks milk from its paws
Soft fur and quiet paws fool a mouse
A jaguar is a wild cat with spotted fur
The Jaguar is a fast car with a big engine
An automobile needs petrol for its engine
The driver parks the car by the road
A mechanic mends the engine and the brakes
The car stops for petrol on the road
A fast driver wears out the brakes"""

_SEA_SKY_AND_KITCHEN = """\
The sailor steers the boat into the harbour
A ship drops anchor in the harbour
Waves rock the boat at anchor
The ship and its sailors cross the waves
A telescope shows the planet and its moon
The astronomer aims a telescope at a star
Each planet orbits a star
The moon is in orbit, says the astronomer
The baker kneads flour into dough
Bread dough rises in the oven
A cake needs flour and a hot oven
The baker sells bread and cake
Sailors steer by the stars and eat dry bread"""

_FRUIT_AND_PHONES = """\
香蕉是很甜的水果
果园里的葡萄和桃子熟了
农民在果园采摘水果
新鲜的葡萄可以榨果汁
桃子和香蕉的果汁很甜
苹果是新鲜的水果
苹果发布了手机和电脑
笔记本的屏幕和键盘坏了
手机的电池需要充电
工程师给电脑安装软件
软件让手机的屏幕更省电
工程师更换电脑的电池和键盘"""

_SEA_SKY_AND_KITCHEN_ZH = """\
水手驾驶帆船进入港口
轮船在港口抛锚
帆船在海浪中抛锚
轮船和水手穿过海浪
用望远镜观察行星和月亮
天文学家把望远镜对准星星
行星的轨道在星星之间
天文学家计算月亮的轨道
师傅把面粉揉成面团
面团在烤箱里变成面包
蛋糕需要面粉和烤箱
师傅出售面包和蛋糕
水手望着星星吃面包"""


def _create_sample(topic_count: int, text: str, synonym: str, ambiguous: str, context: str) -> Sample:
    return Sample(topic_count, {"synonym": synonym, "ambiguous": ambiguous, "context": context}, text)


SAMPLES = {
    ("two", "en"): _create_sample(2, _CATS_AND_CARS, "automobile", "jaguar", "jaguar paws purr"),
    ("two", "zh"): _create_sample(2, _FRUIT_AND_PHONES, "笔记本", "苹果", "苹果 果园 果汁"),
    ("three", "en"): _create_sample(3, _SEA_SKY_AND_KITCHEN, "cake", "star", "star planet"),
    ("three", "zh"): _create_sample(3, _SEA_SKY_AND_KITCHEN_ZH, "蛋糕", "星星", "星星 行星"),
}
SAMPLE_OPTIONS = {f"{name}-{language}": (name, language) for name, language in SAMPLES}
"""The key in SAMPLES for each value of the Documents menu."""
