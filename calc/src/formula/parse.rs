//! Parses a formula's text into a tree, by precedence climbing, or gives its first mistake.

use super::token::{Token, tokens};
use super::{Form, MOST_DEPTH, Mistake, MistakeKind, Name, Operation, Span, Syntax};
use crate::prelude::*;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Whole,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

pub fn parse(text: &str) -> Result<Syntax, Mistake> {
    Parser::new(text)?.rest()
}

/// Parses a line of a simulation's `update`, such as `y = y + v`. `y += v` gives the same tree.
pub fn parse_assignment(text: &str) -> Result<(Name, Syntax), Mistake> {
    let mut parser = Parser::new(text)?;
    let compound = binary(parser.ahead(1)).filter(|(_, level)| *level > Level::Comparison);
    let equals = 1 + usize::from(compound.is_some());
    if parser.ahead(0) != Token::Name || parser.ahead(equals) != Token::Sign("=") {
        return Err(Mistake { kind: MistakeKind::AssignmentExpected, span: 0..text.len() });
    }
    let name = parser.name()?;
    let sign = parser.span();
    parser.next += equals;
    let value = parser.rest()?;
    let Some((operation, _)) = compound else { return Ok((name, value)) };
    let old = Form::Reference { calculator: None, name: name.clone(), set: Vec::new() };
    let operands = vec![parser.node(0, old)?, value];
    Ok((name, parser.node(0, Form::Operator(operation, sign, operands))?))
}

fn binary(token: Token) -> Option<(Operation, Level)> {
    let Token::Sign(sign) = token else { return None };
    Some(match sign {
        "or" => (Operation::Or, Level::Or),
        "and" => (Operation::And, Level::And),
        "<" => (Operation::Less, Level::Comparison),
        "<=" => (Operation::AtMost, Level::Comparison),
        ">" => (Operation::Greater, Level::Comparison),
        ">=" => (Operation::AtLeast, Level::Comparison),
        "==" => (Operation::Equal, Level::Comparison),
        "!=" => (Operation::Unequal, Level::Comparison),
        "+" => (Operation::Add, Level::Sum),
        "-" => (Operation::Subtract, Level::Sum),
        "*" => (Operation::Multiply, Level::Product),
        "/" => (Operation::Divide, Level::Product),
        "%" => (Operation::Remainder, Level::Product),
        "^" => (Operation::Power, Level::Power),
        _ => return None,
    })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, Mistake> {
        Ok(Self { text, tokens: tokens(text)?, next: 0, nesting: 0 })
    }

    fn rest(&mut self) -> Result<Syntax, Mistake> {
        let syntax = self.above(Level::Whole)?;
        match self.ahead(0) {
            Token::End => Ok(syntax),
            Token::Sign(")") => Err(self.mistake(MistakeKind::Unopened)),
            _ => Err(self.missing_operator()),
        }
    }

    /// The longest formula whose operators all bind more tightly than `floor`.
    fn above(&mut self, floor: Level) -> Result<Syntax, Mistake> {
        self.nesting += 1;
        if self.nesting > MOST_DEPTH {
            return Err(self.mistake(MistakeKind::TooDeep));
        }
        let first = self.next;
        let mut left = self.operand()?;
        let mut previous = Level::Whole;
        while let Some((operation, level)) = binary(self.ahead(0)).filter(|(_, level)| *level > floor) {
            if level == Level::Comparison && previous == level {
                return Err(self.mistake(MistakeKind::ChainedComparison));
            }
            let sign = self.take();
            // `2 ^ 3 ^ 4` is `2 ^ (3 ^ 4)`, while the other operators group from the left.
            let right = self.above(if level == Level::Power { Level::Product } else { level })?;
            left = self.node(first, Form::Operator(operation, sign, vec![left, right]))?;
            previous = level;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax, Mistake> {
        let first = self.next;
        let form = match self.ahead(0) {
            Token::Name | Token::Constant(_) | Token::Sign("[") => return self.whole_and_parts(),
            Token::Sign("-") => {
                Form::Operator(Operation::Negate, self.take(), vec![self.above(Level::Product)?])
            }
            Token::Sign("not") => Form::Operator(Operation::Not, self.take(), vec![self.above(Level::And)?]),
            Token::Sign("+") => {
                self.take();
                return self.above(Level::Product);
            }
            Token::Sign("(") => {
                let opening = self.take();
                let inner = self.above(Level::Whole)?;
                return self.close(opening, ")").map(|()| inner);
            }
            _ => return Err(self.mistake(MistakeKind::ValueExpected)),
        };
        self.node(first, form)
    }

    /// A name, a call, a constant or a list, and each `.field` and `[item]` after it.
    fn whole_and_parts(&mut self) -> Result<Syntax, Mistake> {
        let first = self.next;
        let mut form = match self.ahead(0) {
            Token::Name => self.named()?,
            Token::Constant(value) => {
                self.take();
                Form::Constant(value)
            }
            _ => Form::Operator(
                Operation::List,
                self.span(),
                self.list("]", |parser| parser.above(Level::Whole))?,
            ),
        };
        loop {
            let whole = self.node(first, form)?;
            form = if self.skip(".") {
                Form::Field(Box::new(whole), self.name()?)
            } else if self.ahead(0) == Token::Sign("[") {
                let opening = self.take();
                let index = self.above(Level::Whole)?;
                self.close(opening, "]")?;
                Form::Item(Box::new(whole), Box::new(index))
            } else {
                return Ok(whole);
            };
        }
    }

    fn named(&mut self) -> Result<Form, Mistake> {
        let (mut calculator, mut name) = (None, self.name()?);
        if self.skip(".") {
            calculator = Some(core::mem::replace(&mut name, self.name()?));
        }
        let set = if self.ahead(0) != Token::Sign("(") {
            Vec::new()
        } else if self.ahead(2) == Token::Sign("=") && name.text != "if" {
            self.list(")", Self::setting)?
        } else {
            return Ok(Form::Call {
                calculator,
                name,
                arguments: self.list(")", |parser| parser.above(Level::Whole))?,
            });
        };
        Ok(Form::Reference { calculator, name, set })
    }

    fn setting(&mut self) -> Result<(Name, Syntax), Mistake> {
        if self.ahead(0) != Token::Name || self.ahead(1) != Token::Sign("=") {
            return Err(self.mistake(MistakeKind::AssignmentExpected));
        }
        let name = self.name()?;
        self.take();
        Ok((name, self.above(Level::Whole)?))
    }

    fn list<T>(
        &mut self,
        closing: &'static str,
        item: fn(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let opening = self.take();
        if self.skip(closing) {
            return Ok(Vec::new());
        }
        let mut items = vec![item(self)?];
        while self.skip(",") {
            items.push(item(self)?);
        }
        self.close(opening, closing).map(|()| items)
    }

    fn close(&mut self, opening: Span, sign: &'static str) -> Result<(), Mistake> {
        match self.ahead(0) {
            Token::End => Err(Mistake { kind: MistakeKind::Unclosed, span: opening }),
            _ if self.skip(sign) => Ok(()),
            _ => Err(self.missing_operator()),
        }
    }

    fn name(&mut self) -> Result<Name, Mistake> {
        if self.ahead(0) != Token::Name {
            return Err(self.mistake(MistakeKind::NameExpected));
        }
        let span = self.take();
        Ok(Name { text: self.text[span.clone()].into(), span })
    }

    /// A tree for the tokens from `first` up to here.
    fn node(&self, first: usize, form: Form) -> Result<Syntax, Mistake> {
        let below = form.parts().iter().map(|part| part.depth).max();
        let span = self.tokens[first].1.start..self.tokens[self.next - 1].1.end;
        match below.unwrap_or(0) + 1 {
            depth @ ..=MOST_DEPTH => Ok(Syntax { form, span, depth }),
            _ => Err(self.mistake(MistakeKind::TooDeep)),
        }
    }

    fn ahead(&self, count: usize) -> Token {
        self.tokens.get(self.next + count).map_or(Token::End, |(token, _)| token.clone())
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    fn take(&mut self) -> Span {
        let span = self.span();
        self.next += 1;
        span
    }

    fn skip(&mut self, sign: &'static str) -> bool {
        let is_next = self.ahead(0) == Token::Sign(sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn missing_operator(&self) -> Mistake {
        let is_equals = self.ahead(0) == Token::Sign("=");
        self.mistake(if is_equals { MistakeKind::LoneEquals } else { MistakeKind::OperatorExpected })
    }

    fn mistake(&self, kind: MistakeKind) -> Mistake {
        Mistake { kind, span: self.span() }
    }
}
