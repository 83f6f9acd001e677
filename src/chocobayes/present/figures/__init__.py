"""What all figures share. matplotlib does the drawing, and nothing here knows an analysis.

canvas     stacks a title, panels and a legend into a figure of the page's width
axis       limits and ticks: counts, dates, names and ticks of one's own
parts      titles, axis names, and intervals drawn as a dot on a line
densities  posterior densities with their credible intervals shaded
histogram  bins that suit a scale's rounding
text       wraps sentences and shortens names
letters    finds a font for each letter
font       cuts the Japanese font down for a page
style      colours, sizes and matplotlib's settings
encoding   a figure as the bytes of a PNG, SVG or PDF file
"""
