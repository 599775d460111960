//! Calculators that read data files.

use crate::calculators::site;
use crate::driver::Site;
use crate::values::assert_spans;

fn reading(file: &str, saved: &str, body: &str) -> Site {
    let site = site("id=d", &format!("[data]\nbench = '{file}'\n{body}"), "");
    site.write(file, saved);
    site
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_reads_like_a_clean_one() {
    for (file, saved) in [
        ("a.csv", "name,ns\nu8,1.5\nu32,\nu63,1207.25\n"),
        ("a.csv", "\u{feff}name;ns\r\nu8;1,5\r\n;\r\nu32;\r\nu63;1.207,25\r\n\r\n"),
        ("A.CSV", "sep=;\nResults, May;\n\n name ; ns \nu8;1,5\nu32\nu63;1\u{a0}207,25"),
        ("a.csv", ",Results,,\n,,,\n,name,ns,\n,u8,\"1,5\",\n,u32,,\n,u63,\"1207,25\",\n"),
        ("a.csv", "Results\nname,ns,tags\nu8,１．５,a;b\nu32, ,c;d\nu63,\"1,207.25\",\"e;\nf\"\n"),
        ("a.csv", "Results,May\n\nname, ns\nu8, \"1.5\"\nu32,\nu63,1207.25\n"),
        ("a.csv", "Results, May\nname,ns,host\nu8,1.5,a\nu32,,a\nu63,1207.25,a\n"),
        ("a.csv", "name,ns\n\nu8,1.5\n\nu32,\n\nu63,1207.25\n"),
        ("a.tsv", "name\tns\nu8\t1,5\nu32\t\nu63\t1207,25\n"),
        ("a.json", r#"[{"name": "u8", "ns": 1.5}, {"name": "u32"}, {"ns": 1207.25, "name": "u63"}]"#),
    ] {
        assert_spans(
            &reading(file, saved, ""),
            &[
                ("d.bench.name", r#"["u8", "u32", "u63"]"#),
                ("d.bench['u63'].ns digits=2", "1207.25"),
                ("d.bench['u32'].ns", ""),
                ("min(d.bench.ns)", "1.5"),
                ("mean(d.bench.ns) digits=3", "604.375"),
            ],
        );
    }
}

#[test]
fn what_could_be_misread_names_its_cause() {
    for (saved, formula, words) in [
        ("name;ns\na;1.234\n", "sum(bench.ns)", &["a.csv:2:", "two ways"][..]),
        ("name,ns\na,\"1,234\"\n", "sum(bench.ns)", &["two ways"]),
        ("name;ns\na;1,5\nb;2.5\n", "sum(bench.ns)", &["two ways"]),
        ("name,ns\na,1\n\nb,1,5\n", "1", &["a.csv:4:", "decimal comma"]),
        ("ns\n1,5\n", "1", &["only numbers"]),
        ("name,ns,ns\na,1,2\n", "1", &["two columns"]),
        ("name,ns\n\"a,1\nb,2\n", "1", &["a.csv:2:", "never closed"]),
        ("", "1", &["empty"]),
        ("Results\nns\n-1\n2\n", "len(bench)", &["a.csv:1:", "a title"]),
        ("Results\n\nword\napple\n", "len(bench)", &["a.csv:1:", "a title"]),
        ("Results\nword\napple\n", "bench.word", &["`Results` was taken for its header"]),
        ("name,ns\na,1\nb,2\nTotal,3\n", "sum(bench.ns)", &["the row `Total`"]),
        ("name,ns\na,1\nb,n/a\n", "sum(bench.ns)", &["`\"n/a\"` is not a number"]),
        ("name,ns\na,\n", "bench['a'].ns + 1", &["empty cell"]),
        ("name,time\na,1\n", "bench.tmie", &["no column or row `tmie`", "`time`?"]),
        ("year,ns\n2020,1\n", "bench[2020].ns", &["`['2020']`"]),
        ("name,ns\na,1\na,2\n", "bench['a'].ns", &["several rows"]),
    ] {
        reading("a.csv", saved, &format!("[outputs]\ny = \"{formula}\"")).fails("check").says(words);
    }
    reading("a.csv", "name;ns;size\na;1;1.234\n", "[outputs]\ny = 'sum(bench.ns)'").passes("check");
    assert_spans(&reading("a.csv", "Results\n\nns\n1\n2\n", ""), &[("d.bench.ns", "[1, 2]")]);
    assert_spans(&reading("a.csv", "word\napple\npear\n42\n", ""), &[("len(d.bench.word)", "3")]);
    assert_spans(&reading("a.csv", "name,ns\na,1\nTotal,1\n", ""), &[("d.bench['Total'].ns", "1")]);
}

#[test]
fn a_chart_of_data_loads_no_script_and_leaves_an_empty_cell_empty() {
    let views = "[[plot]]\npoints = 'bench'\nx = 'row.name'\ny = [{ formula = 'row.ns', style = 'bars' }]\n\
                 [[table]]\nrows = 'bench'\nshow = ['row.name', \"row['per op'] * 2\"]";
    let page = reading("a.csv", "name,ns,per op\n<u8>,1,4\nu32,,\nu63,7,5\n", views).built();
    page.has("&lt;u8&gt;</text>")
        .has("<td></td>")
        .has("<td>10</td>")
        .lacks("data-wasm")
        .lacks("data-definition");
    let bars =
        page.elements(|it| it.attributes.get("class").is_some_and(|class| class.contains("calc-columns")));
    assert_eq!(bars[0].attributes["d"].matches('M').count(), 2);
}

#[test]
fn a_version_or_a_code_stays_a_name() {
    let site = reading("a.csv", "version,zip\n1.9,007\n1.10,012\n", "");
    assert_spans(&site, &[("d.bench['1.10']", r#"{version: "1.10", zip: "012"}"#)]);
}

#[test]
fn a_control_can_choose_a_row() {
    let body = "[inputs]\nkind = { text = 'b', choices = ['a', 'b'] }\n[let]\nchosen = 'bench[kind]'\n[outputs]\ny = 'chosen.ns'";
    let site = reading("a.csv", "name,ns,size\na,1,10\nb,2,20\n", body);
    assert_spans(
        &site,
        &[("d.y", "2"), ("d.y(kind = 'a')", "1"), ("d.chosen.size", "20"), ("d.bench[d.kind].ns", "2")],
    );
}
